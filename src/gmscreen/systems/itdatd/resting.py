"""Rest: grit comes back by the night, and HP by marks or by a week in bed."""

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.model.spans import row_for
from gmscreen.model.time import DAY, HOUR, spell_out
from gmscreen.play.hooks import Being
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sentences import Name
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.play.stay import Stay
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene, Marks, Rest

IMPAIRED = "rest_penalty"


def check_rest(scene: ItdatdScene, stay: Stay) -> None:
    """A whole day has the hours awake in it already."""
    ended = [scene.characters[who].last_rest for who in scene.living()]
    awake = [scene.now - each for each in ended if each is not None and each <= scene.now]
    hours = scene.rules.rest.hours_between
    if not stay.days and awake and (left := hours * HOUR - min(awake)) > 0:
        scene.forbid(
            f"A rest begins {hours} hours or more after the last, which is {spell_out(left)} away.",
            f"Use `wait` first, or `rest 1d` for {spell_out(DAY)} in all",
        )


def penalties(scene: ItdatdScene, who: str, stay: Stay, night: int = 0) -> int:
    """On one of a stay's nights, counted from 0."""
    if not scene.rules.rest.penalty_divisors:
        return 0
    impaired = scene.sheet(who).values.get(IMPAIRED)
    hungry = night >= stay.meals.get(who, night + 1)
    return stay.penalties + hungry + bool(impaired and impaired.total > 0)


def is_safe(scene: ItdatdScene, who: str, stay: Stay) -> bool:
    """In real lodgings, with no penalty. Any rest that gives anything is at least a night's."""
    return stay.lodged and not penalties(scene, who, stay)


def recover(scene: ItdatdScene, who: str, stay: Stay) -> None:
    rule, pools = scene.rules.rest, scene.sheet(who).pools
    each_night = [penalties(scene, who, stay, night) for night in range(max(1, stay.days))]
    scene.heal(who, sum(_grit(rule, pools["grit"].total, each) for each in each_night), "grit")
    for _ in range(stay.days if rule.day_hp else 0):
        if scene.pool(who, "hp") >= pools["hp"].total:
            break
        scene.heal(who, scene.roll(rule.day_hp).total, "hp")
    if rule.marks:
        _heal_wounds(scene, who, stay, rule.marks)
    if rule.hours_between:
        scene.edit(who, last_rest=scene.now)
    if (worst := max(each_night)) > stay.penalties:
        many = f"{worst} {'penalty' if worst == 1 else 'penalties'}"
        scene.tell(Kind.ADVICE, Name(who), f" rests badly, with {many}.")


def _grit(rule: Rest, maximum: int, penalties: int) -> int:
    divisors = [rule.grit_divisor, *rule.penalty_divisors][penalties:]
    return max(rule.least_grit, maximum // divisors[0] if divisors else 0)


def _heal_wounds(scene: ItdatdScene, who: str, stay: Stay, rule: Marks) -> None:
    character, sheet = scene.characters[who], scene.sheet(who)
    rate, lacking = sheet.total("healing_rate"), sheet.pools["hp"].total - scene.pool(who, "hp")
    weeks = 0 if who in stay.working else stay.days // rule.convalescence_days
    in_bed = weeks * rule.convalescence_days
    healed, marks = weeks * (rate + rule.convalescence_hp), character.marks
    earned = rate if is_safe(scene, who, stay) else rate // 2
    for _ in range(max(in_bed, character.freshly_wounded), max(1, stay.days)):
        marks += earned
        if marks >= rule.for_hp:
            healed, marks = healed + 1, 0
    marks = marks if healed < lacking else 0
    scene.edit(who, marks=marks, freshly_wounded=False)
    scene.heal(who, healed, "hp")
    if marks and marks != character.marks:
        scene.tell(Kind.ADVICE, Name(who), f" has {marks} of {rule.for_hp} healing marks.")


def wounded(rules: ItdatdRules, creature: Being) -> Being:
    """After a loss of HP."""
    if rules.rest.marks and isinstance(creature, Adventurer):
        return replace(creature, marks=0, freshly_wounded=True)
    return creature


def write_rest(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    if book.rules.rest.penalty_divisors and sheet.mods(IMPAIRED):
        sheet.value(IMPAIRED, "Rest penalty", note="however many impair it, they count as one")
    if not (rule := book.rules.rest.marks):
        return
    score = sheet.values["heartiness"].total
    rate = Part(f"Heartiness {score}", row_for(rule.rate, score), book.origin("rest", "marks"))
    sheet.value("healing_rate", "Healing rate", rate, note="marks for a safe rest; otherwise half")
    note = "the next rest earns none" * character.freshly_wounded or "they make 1 HP"
    earned = Part("earned by rest", character.marks, "sheet")
    sheet.value("marks", "Healing marks", earned, style=f"{{}}/{rule.for_hp}", note=note)
