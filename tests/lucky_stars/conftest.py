from copy import copy

import pytest

from gmscreen.actions.perform import perform
from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.language import catalog
from gmscreen.language.parser import named_verb, parse, split_line
from gmscreen.play.scene import Scene
from support.table import Table


@pytest.fixture
def system_id():
    return "lucky-stars"


class Game:
    """Commands played on a campaign in memory, which is much quicker than on its files."""

    def __init__(self, root):
        opened = OpenCampaign(root)
        self.system, self.campaign = opened.system, opened.scene().campaign()
        self.verbs = list(catalog.all_verbs(self.system).values())

    def do(self, *lines):
        for line in lines:
            words = split_line(line if "--seed" in line else f"{line} --seed 1")
            verb = named_verb(words, self.verbs)
            request = parse(verb, words[len(verb.verb.split()) :])
            dice, force = request.options.new_dice(), request.options.force
            self.last = perform(self.campaign, self.system, request.verb, dice, force)
            self.campaign = self.last.campaign
        return self

    def after(self, *lines):
        """A copy on which the commands have been played."""
        return copy(self).do(*lines)

    def refuses(self, line):
        with pytest.raises(Refusal) as caught:
            self.after(line)
        return str(caught.value)

    @property
    def scene(self):
        return Scene(self.campaign, self.system, None)

    def pools(self, who, names):
        return tuple(self.scene.pool(who, name) for name in names.split())

    def pool(self, who, name):
        return self.scene.pool(who, name)

    def values(self, who, names):
        sheet = self.scene.sheet(who)
        known = sheet.values | {f"max_{key}": pool for key, pool in sheet.pools.items()}
        for key, attack in sheet.attacks.items():
            known |= {f"{key}_attack": attack.to_hit, f"{key}_damage": attack.extra}
        return tuple(known[name].total for name in names.split())

    def states(self, who):
        return [status.id for status in self.scene.states(who)]

    def effects(self, who):
        return set(self.scene.get(who).effects)

    def lasts(self, who, effect):
        """In seconds."""
        return self.scene.get(who).effects[effect].until - self.scene.now

    def total(self, line):
        return self.after(f"check {line}").last.reply.data["total"]


@pytest.fixture(scope="session")
def crew(tmp_path_factory):
    game = Game(Table.new(tmp_path_factory.mktemp("crew") / "campaign", "lucky-stars").root)
    game.do("create Pip --scores 2,3,1,2,1,2,2,2", "create Bo --scores 0,1,0,3,2,2,2,3")
    return game.do("set pip level=4", "set bo level=3", "gear add pip medical-kit")


@pytest.fixture
def game(crew):
    """In the order STR AGI DEX FORT KNO INS CHA WILL:

    Pip, level 4, has 2 3 1 2 1 2 2 2, DEF 5, a knife and a medical kit.
    Bo, level 3, has 0 1 0 3 2 2 2 3 and DEF 4. Both have VIT 3, and a stress threshold of 3.
    """
    return copy(crew)


@pytest.fixture
def fight(game):
    """Pip has the turn, then Bo, and then a post with DEF 100."""
    return game.do("fight start --init pip=9,bo=5", "fight add post --hp 9 --ac 100 --init 1")
