"""The 17 Sustainable Development Goals: their official short names and colours."""

NAMES: dict[int, str] = {
    1: "No Poverty",
    2: "Zero Hunger",
    3: "Good Health and Well-being",
    4: "Quality Education",
    5: "Gender Equality",
    6: "Clean Water and Sanitation",
    7: "Affordable and Clean Energy",
    8: "Decent Work and Economic Growth",
    9: "Industry, Innovation and Infrastructure",
    10: "Reduced Inequalities",
    11: "Sustainable Cities and Communities",
    12: "Responsible Consumption and Production",
    13: "Climate Action",
    14: "Life Below Water",
    15: "Life on Land",
    16: "Peace, Justice and Strong Institutions",
    17: "Partnerships for the Goals",
}

COLOURS: dict[int, str] = {
    1: "#E5243B",
    2: "#DDA63A",
    3: "#4C9F38",
    4: "#C5192D",
    5: "#FF3A21",
    6: "#26BDE2",
    7: "#FCC30B",
    8: "#A21942",
    9: "#FD6925",
    10: "#DD1367",
    11: "#FD9D24",
    12: "#BF8B2E",
    13: "#3F7E44",
    14: "#0A97D9",
    15: "#56C02B",
    16: "#00689D",
    17: "#19486A",
}

# The last numbered target of each goal, and the letters of its other targets, as in 12.8 and 12.c.
TARGETS: dict[int, tuple[int, str]] = {
    1: (5, "ab"),
    2: (5, "abc"),
    3: (9, "abcd"),
    4: (7, "abc"),
    5: (6, "abc"),
    6: (6, "ab"),
    7: (3, "ab"),
    8: (10, "ab"),
    9: (5, "abc"),
    10: (7, "abc"),
    11: (7, "abc"),
    12: (8, "abc"),
    13: (3, "ab"),
    14: (7, "abc"),
    15: (9, "abc"),
    16: (10, "ab"),
    17: (19, ""),
}

# The names as reports write them, in English and then in Malay, as lower-case regular expressions.
# A space stands for any run of spaces, commas and hyphens, with or without "and", "&" or "dan".
NAME_FORMS: dict[int, str] = {
    1: "no poverty|(?:tiada|tanpa|sifar) kemiskinan",
    2: "zero hunger|kelaparan sifar|(?:tiada|tanpa|sifar) kelaparan",
    3: "good health (?:well being|wellbeing)|kesihatan (?:yang )?baik kesejahteraan",
    4: "quality education|pendidikan berkualiti",
    5: "gender equality|kesa(?:ksa)?maan (?:gender|jantina)",
    6: "clean water sanitation|air bersih (?:sanitasi|kebersihan)",
    7: "affordable clean energy|tenaga (?:mampu milik|berpatutan) bersih",
    8: "(?:decent work|good jobs) economic growth|pekerjaan (?:yang )?[a-z]+ pertumbuhan ekonomi",
    9: "industry innovation infrastructures?|industri inovasi infrastruktur",
    10: "reduc(?:ed?|ing) inequalit(?:y|ies)|(?:me)?(?:ng|k)urangkan ketidaksamaan",
    11: "sustainable cities communities|bandar (?:raya )?(?:komuniti|masyarakat) (?:yang )?mampan",
    12: "responsible consumption production|penggunaan pengeluaran (?:yang )?bertanggungjawab",
    13: "climate action|tindakan (?:perubahan )?iklim",
    14: "life (?:on )?(?:below|under) water|(?:ke)?hidupan (?:di )?(?:bawah|dalam) air",
    15: "life on land|(?:ke)?hidupan (?:di )?(?:atas )?darat(?:an)?",
    16: "peace justice strong institutions?|keamanan keadilan institusi (?:yang )?(?:kukuh|teguh)",
    17: "partnerships? (?:for|to achieve) (?:the )?goals?|(?:kerjasama|perkongsian) (?:demi|untuk) "
    "matlamat",
}

# Beginnings of words by which a sentence shows that the number before it is this goal's.
THEMES: dict[int, str] = {
    1: "poverty|poor|social protection",
    2: "hunger|food|nutrition|malnutrition|agricultur",
    3: "health|mortality|death|disease|illness|epidemic|substance abuse",
    4: "education|skills|learn|literacy|vocational|scholarship",
    5: "gender|women|girls",
    6: "water|sanitation|hygiene",
    7: "energy",
    8: "decent|economic|employment|labour|job|resource efficiency|tourism|youth",
    9: "infrastructure|industr|innovation|research",
    10: "inequalit|inclusion|equal opportunit|income growth|migration",
    11: "cities|urban|housing|transport|heritage|public spaces",
    12: "consumption|waste|natural resources|chemicals|sustainable practices|procurement",
    13: "climate",
    14: "ocean|marine|coastal|fish",
    15: "terrestrial|forest|biodiversity|habitat|ecosystem|species|desertification",
    16: "peace|justice|corruption|bribery|institution|violence|rule of law|decision-making",
    17: "partnership|cooperation",
}
