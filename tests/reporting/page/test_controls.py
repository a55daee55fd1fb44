"""The address, the filter bar, the dialogs and the keyboard."""

SCROLLED = "() => scrollY"


def state(tab):
    """What the controls say, and what the figures do."""
    controls = tab.js("""() => [...document.querySelectorAll("select, input")]
        .map(one => one.type === "checkbox" ? one.checked : one.value)""")
    return controls, tab.totals(), tab.texts("#selection, #standfirst, figure h3")


def test_back_reload_and_a_link_keep_controls_and_figures_together(yearly, visit_in_each, tmp_path):
    tab = visit_in_each(yearly)
    start = state(tab)
    tab.click("#pick")
    tab.click("#picker-list input")
    tab.close_dialog()
    tab.select("#year-from", "2023")
    tab.click("#balanced")
    tab.fill("#term-search", "water")
    before_last = state(tab)
    tab.select("#heat-measure", "Depth")
    chosen, link = state(tab), tab.js("() => location.href")
    assert chosen[1][:2] == [9, 18]

    (other := tmp_path / "other.html").write_text("<link rel=icon href=data:,>Elsewhere")
    tab.go(other.as_uri())
    tab.back()
    assert state(tab) == chosen
    tab.reload()
    assert state(tab) == chosen
    tab.back()
    tab.until(lambda: state(tab) == before_last)
    tab.go(other.as_uri())
    tab.go(link)
    assert state(tab) == chosen

    tab.click("nav [data-section='claims']")
    assert state(tab) == chosen
    assert 0 <= tab.box("#claims")["top"] < 120
    tab.click("#reset")
    assert state(tab) == start


def test_a_link_opens_its_section_and_survives_nonsense(yearly, visit):
    tab = visit(yearly, "#trends&from=1066&heat=%E0%A4&heat-rows=7&report=Nobody&search=(*")
    assert 0 <= tab.box("#trends")["top"] < 120
    assert tab.text("#selection") == "45 of 45 reports"


def test_headline_describes_the_selection(yearly, visit):
    tab = visit(yearly, "#company=Bay+Berhad&from=2023")
    assert tab.text("#kicker") == "SDG disclosure · 2023 to 2024 · Bay Berhad"
    assert "in 2 reports from Bay Berhad." in tab.text("#standfirst")
    assert "2 reports claim 4 goals without support" in tab.text("#standfirst")


def test_reset_clears_searches_and_keeps_the_place(yearly, visit_in_each):
    tab = visit_in_each(yearly, "#company=Bay+Berhad&search=water&term-goal=6")
    tab.settled().on("#trends", "part => part.scrollIntoView()")
    top = tab.box("#trends")["top"]
    tab.click_in_place("#reset")
    assert tab.totals()[1] == 45
    assert abs(tab.settled().box("#trends")["top"] - top) < 2
    assert [tab.on(field, "f => f.value") for field in ("#term-search", "#term-goal")] == ["", ""]


def test_picker_forgets_its_search(yearly, visit):
    tab = visit(yearly)
    tab.click("#pick")
    tab.fill("#picker-search", "bay")
    tab.close_dialog()
    tab.click("#pick")
    assert tab.on("#picker-search", "field => field.value") == ""
    assert len(tab.texts("#picker-list label:not([hidden])")) == 12


def test_scroll_keys_move_the_dialog_and_not_the_page(varied, visit_in_each):
    tab = visit_in_each(varied)
    tab.open_target("term-figure", "water: ")
    place = tab.js(SCROLLED)
    tab.press("PageDown")
    tab.until(lambda: tab.on("#drawer-body", "body => body.scrollTop") > 400)
    tab.on("#drawer form button", "button => button.focus()")
    tab.press("End")
    tab.press("Escape")
    assert tab.js(SCROLLED) == place


def test_a_double_click_leaves_the_dialog_open(varied, visit_in_each):
    tab = visit_in_each(varied)
    for opener in (tab.target("goal-figure", "Goal 6"), "#pick"):
        tab.double_click(opener)
        assert tab.texts("dialog[open] h2")
        tab.close_dialog()


def test_keyboard_alone_reaches_the_sentences(varied, visit_in_each):
    tab = visit_in_each(varied)
    cell = tab.target("heat-figure", "Alpha 2024, Goal 7:")
    tab.on("#heat-order", "select => select.focus()")
    for key in ["Tab", "ArrowDown", "ArrowDown", *["ArrowRight"] * 7]:
        tab.press(key)
    assert tab.has_focus(cell)
    tab.press("Enter")
    assert tab.texts("#drawer mark") == ["Solar"] * 3
    tab.press("Escape")
    assert tab.has_focus(cell)
    tab.press("Tab")
    assert tab.has_focus("#gap-figure .tools button")
