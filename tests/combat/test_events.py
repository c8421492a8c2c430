import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.cli import output
from gmscreen.commands.command import Options
from gmscreen.language.dispatch import Result
from gmscreen.model.events import Kind, public
from gmscreen.play.sentences import Name, Names
from gmscreen.play.verb import Reply


def test_a_blow_has_its_kind_its_ids_and_its_dice(fight):
    (hit,) = fight.json("attack orc-1 bo --dice 19,3")["event_details"]
    assert (hit["kind"], hit["ids"], hit["secret"]) == ("hit", ["orc-1", "bo"], False)
    assert [roll["faces"] for roll in hit["rolls"]] == [[19], [3]]
    entry = fight.json("log --last 1")["entries"][0]
    assert (entry["kind"], entry["ids"]) == ("hit", ["orc-1", "bo"])


def test_each_save_has_its_own_die(fight):
    details = fight.json("blast orc-1,orc-2 1d6 --dice 4,20,1")["event_details"]
    assert [(each["kind"], each["ids"], each["rolls"][0]["total"]) for each in details] == [
        ("blast", ["orc-1", "orc-2"], 4),
        ("save", ["orc-1"], 20),
        ("save", ["orc-2"], 1),
    ]


def test_a_wandering_check_keeps_its_die_past_the_turns_own_event(sample):
    details = sample.json("turn 2 --dice 5")["event_details"]
    assert [each["kind"] for each in details if each["rolls"]] == ["wandering"]


def test_a_list_and_its_news_leave_out_only_the_hidden(fight):
    fight.do("fight add wolf --count 9 --hp 1 --hidden")
    scene = OpenCampaign(fight.root).scene()
    news = "" + scene.hurt("wolf-1", 99) + scene.hurt("orc-1", 99)
    scene.tell(Kind.DAMAGE, "It hurts ", Names(list(scene.foes), most=2), ".", news)
    (event,) = scene.events
    assert public(event.parts) == "It hurts Orc 1 and Orc 2. Orc 1 is dead."
    assert event.ids == tuple(scene.foes)
    assert event.text.endswith(news)


def test_a_marked_piece_cannot_be_flattened_by_mistake():
    with pytest.raises(TypeError):
        _ = f"{Name('ann')} hits."


def test_a_plain_sentence_is_secret_if_it_names_a_hidden_foe(fight, capsys):
    """As games written for the first release expect, for which news is a str."""
    fight.do("fight add wolf --hidden")
    scene = OpenCampaign(fight.root).scene()
    scene.say(f"Ann stamps.{scene.hurt('wolf', 99)}")
    scene.say("Ann stamps." + (news := scene.hurt("orc-1", 99)))
    scene.say("Ann lies.", secret=True)
    assert [event.secret for event in scene.events] == [True, False, True]
    output.show(Result(Reply(data={"news": news})), Options(json=True))
    assert '"news":" Orc 1 is dead."' in capsys.readouterr().out
