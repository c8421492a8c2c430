"""Where the shared rules hand over to this game's turns, conditions, wounds and surprise."""

from collections.abc import Sequence

from gmscreen.model.creatures import Creature, Effect
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.verb import Action
from gmscreen.systems.lucky_stars import action_points, deeds, dying, each_round, injuries, supplies
from gmscreen.systems.lucky_stars.attacks import ATTACK
from gmscreen.systems.lucky_stars.rules import LuckyCharacter, LuckyRules, LuckyScene


class FightHooks(RuleSystem[LuckyCharacter, LuckyRules]):
    def strike_first(self, scene: LuckyScene, ambushers: list[str]) -> None:
        if rule := self.rules.surprise:
            deeds.strike_first(scene, ambushers, rule.first_strike)

    def caught_unawares(self, scene: LuckyScene, ambushers: list[str]) -> list[str]:
        """Striking first surprises only those whom the GM names."""
        if self.rules.surprise and ambushers:
            return []
        return super().caught_unawares(scene, ambushers)

    def surprise(self, scene: LuckyScene, who: str) -> Effect:
        if not self.rules.surprise:
            return super().surprise(scene, who)
        return Effect(until=scene.now, turn_of=who, until_acts=True)

    def turn_starts(self, scene: LuckyScene, who: str) -> None:
        action_points.refill(scene, who)
        if scene.get(who).effects:
            each_round.at_start(scene, who)

    def turn_ends(self, scene: LuckyScene, who: str) -> None:
        if scene.get(who).effects:
            each_round.at_end(scene, who)

    def rounds_pass(self, scene: LuckyScene, who: str, rounds: int) -> None:
        each_round.off_the_order(scene, who, rounds)

    def effect_began(self, scene: LuckyScene, who: str, effect_id: str) -> str:
        return each_round.condition_began(scene, who, effect_id)

    def effect_renewed(self, scene: LuckyScene, who: str, effect_id: str) -> str:
        return each_round.condition_renewed(scene, who, effect_id)

    def effect_ended(self, scene: LuckyScene, who: str, effect: Effect) -> None:
        injuries.healed(scene, who, effect)

    def wounded(
        self,
        scene: LuckyScene,
        who: str,
        was: Creature,
        amount: int,
        pool: str | None,
        types: Sequence[str],
    ) -> str:
        if amount <= 0 or pool not in (None, "def", "vit"):
            return ""
        fall = dying.after_damage(scene, who, was, amount, pool, types)
        return fall or action_points.flare_up(scene, who, was)

    def states_changed(self, scene: LuckyScene, who: str) -> None:
        dying.forget_if_over(scene, who)

    def uses_up(self, scene: LuckyScene, who: str, item_id: str) -> bool:
        return supplies.runs_out(scene, who, item_id)

    def tactics(self, scene: LuckyScene, who: str, enemies: list[str]) -> Action | None:
        held = action_points.why_motionless(scene, who) or action_points.why_not(scene, who, ATTACK)
        return deeds.Wait() if held else None
