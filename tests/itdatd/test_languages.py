import pytest

FREE = "--cost 0 --weeks 1"


@pytest.mark.parametrize(
    ("calling", "logic", "reads"),
    [
        ("cleric", 7, "nothing"),
        ("cleric", 8, "Common"),
        ("cleric", 15, "Common"),
        ("thief", 15, "nothing"),
    ],
)
def test_a_cleric_reads_from_logic_8(table, calling, logic, reads):
    table.recruit(options=f"--class {calling}", logic=logic)
    assert table.text("reads") == reads


def test_a_cleric_reads_one_native_language_and_from_logic_16_all(table):
    table.house('[ancestries.human]\nlanguages = ["common", "coastal"]\n')
    table.recruit("Pip", "--class cleric", logic=15)
    table.recruit("Bo", "--class cleric", logic=16)
    assert (table.text("reads"), table.text("reads", "bo")) == ("Common", "Common and Coastal")


def test_high_logic_starts_with_languages_to_choose(table):
    table.recruit(options="--speaks goblin", logic=21)
    assert table.pending() == ["1 spoken language", "1 written language"]
    assert "no more spoken" in table.refused("choose pip --speaks giant,elvish")
    table.do("choose pip --speaks giant --reads goblin")
    assert table.text("speaks") == "Common, Goblin and Giant"
    assert table.text("reads") == "Common and Goblin"


def test_a_starting_age_choice_counts_towards_starting_languages(table):
    table.recruit(logic=17)
    table.do("choose pip --young logic,brawn --speaks goblin")
    assert table.text("speaks") == "Common and Goblin"


def test_logic_set_before_play_is_a_correction_but_later_teaches_nothing(table):
    table.recruit()
    table.recruit("Bo")
    table.do("level-up bo", "set pip logic=18", "set bo logic=18")
    assert (table.text("reads"), table.pending()) == ("Common", ["1 spoken language"])
    assert (table.text("reads", "bo"), table.pending("bo")) == ("nothing", [])
    assert table.values("bo")["extra_languages"] == 1


def test_a_language_is_paid_for_now_and_known_on_its_date(table):
    table.recruit()
    table.do("set pip coin=130", "learn pip Old Imperial", "wait 27d")
    assert (table.text("speaks"), table.values("pip")["coin"]) == ("Common", 30)
    table.do("wait 1d")
    assert (table.text("speaks"), table.text("reads")) == ("Common and Old Imperial", "nothing")


def test_a_made_up_language_keeps_its_spelling(table):
    table.recruit()
    table.do(f'learn pip "[b]Zoë 影" {FREE}', "wait 1w")
    assert table.text("speaks") == "Common and [b]Zoë 影"


@pytest.mark.parametrize("how", ["goblin", "common --read"])
def test_learning_needs_logic_6(table, how):
    table.recruit(logic=5)
    assert "needs Logic 6" in table.refused(f"learn pip {how} {FREE}")
    table.do("set pip logic=6")
    assert ("project", "pip") in table.events(f"learn pip {how} {FREE}")


def test_half_logic_rounded_down_caps_speech_and_letters_apart(table):
    table.recruit(logic=7)
    for how in ("", "--read"):
        for language in ("goblin", "giant", "elvish"):
            table.do(f"learn pip {language} {how} {FREE}", "wait 1w")
        assert "only 3" in table.refused(f"learn pip dwarvish {how} {FREE}")
    # The native language is outside the cap.
    table.do(f"learn pip common --read {FREE}", "wait 1w")
    assert table.text("reads") == "Goblin, Giant, Elvish and Common"
    assert table.json("validate")["problems"] == []


def test_courses_under_way_count_against_the_cap(table):
    table.house("[downtime]\nevent_days = 0\n")
    table.recruit(logic=6)
    table.do(*(f"learn pip {language} {FREE}" for language in ("goblin", "giant", "elvish")))
    assert "already learning" in table.refused(f"learn pip Goblin {FREE}")
    assert "only 3" in table.refused(f"learn pip dwarvish {FREE}")


def test_what_is_known_is_not_learnt_again(table):
    table.recruit()
    assert "learn --read" in table.refused("learn pip common")


def test_downtime_is_one_event_a_week(table):
    table.recruit()
    table.do("project pip Carouse --days 2")
    assert "busy with Carouse" in table.refused(f"learn pip goblin {FREE}")
    table.do("wait 6d")
    assert "next free on day 8" in table.refused(f"learn pip goblin {FREE}")
    table.do("wait 1d", f"learn pip goblin {FREE}")
