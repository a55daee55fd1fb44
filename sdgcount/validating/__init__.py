"""What a referee asks for: agreement with human coders, and between two ways of counting."""
