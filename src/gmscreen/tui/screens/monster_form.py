"""The form for a monster. Its rows come and go with its attacks and abilities."""

from collections.abc import Callable, Sequence

from textual.binding import Binding

from gmscreen.actions import monsters
from gmscreen.errors import Refusal
from gmscreen.language.parser import MAX_LINE
from gmscreen.model.creatures import Monster
from gmscreen.model.dotted_keys import text_at
from gmscreen.play.verb import Draft, Parameter, Verb
from gmscreen.reports.styled.lines import Line, wrap
from gmscreen.tui.keymap import Hint
from gmscreen.tui.screens.form import FormScreen
from gmscreen.tui.screens.monster_rows import (
    IN_FIGHT,
    LIKE,
    TABLES,
    WHICH,
    label_of,
    names_in,
    rows_for,
)
from gmscreen.tui.screens.pasting import offer_paste
from gmscreen.tui.state import UIState
from gmscreen.words import key_for, plain, title

_NEW_LINE = "¶"


class MonsterForm(FormScreen):
    """Only the rows that were changed are sent, so the rest of a file stays as it is written."""

    BINDINGS = [
        Binding("pagedown", "part(1)", priority=True),
        Binding("pageup", "part(-1)", priority=True),
    ]

    def __init__(
        self,
        state: UIState,
        verb: type[Verb],
        selected: Draft,
        draft: Draft,
        carry_out: Callable[[Sequence[str]], None],
    ) -> None:
        self.adding = verb is monsters.AddEntry
        # The row that names the entry which the others are filled from.
        self.source = LIKE if self.adding else WHICH
        self.kind, self.base, self._pasted = "", Monster(), False
        self._listed: dict[str, list[str]] = {}
        foe = state.scene.foes.get(state.who)
        super().__init__(state, verb, {}, {WHICH.name: foe.kind} if foe else {}, carry_out)

    # Rows

    def first_rows(self) -> list[Parameter]:
        self._shown = self._wanted()
        return self._shown

    def rows(self) -> list[Parameter]:
        return self._shown

    def label(self, row: Parameter) -> str:
        return label_of(row.name)

    def _wanted(self) -> list[Parameter]:
        if not (self.adding or self.kind):
            return [WHICH]
        name, *rest = rows_for(self._present() | self.typed())
        if len(self.base.notes) > MAX_LINE:
            rest = [row for row in rest if row.name != "notes"]
        if self.adding:
            return [name, LIKE, *rest]
        fight = self.state.scene.fight
        return [WHICH, *[IN_FIGHT] * bool(fight and self.kind in fight.monsters), name, *rest]

    def _present(self) -> dict[str, str]:
        """Each row as the entry has it now."""
        found = {table: ", ".join(getattr(self.base, table)) for table in TABLES}
        asked = 0
        # A row's value may call for more rows.
        while asked < len(found):
            asked = len(found)
            for row in rows_for(found):
                if row.name not in found:
                    text = text_at(self.base, tuple(row.name.split(".")))
                    found[row.name] = plain(text.replace("\n", _NEW_LINE))
        return found

    def add_row(self, row: Parameter) -> None:
        super().add_row(row)
        if row.name != "notes" and not row.name.endswith(".text"):
            self.fields[row.name].offer_paste = self._offer_paste

    async def _offer_paste(self, text: str) -> bool:
        """This form waits underneath, in case the paste is cancelled."""
        draft = {"count": "" if self.state.scene.fight else "0"}
        if self.adding:
            draft["name"] = self.fields["name"].value
        elif self.kind:
            draft = {"count": "0", "name": self.base.name or title(self.kind), "replace": "yes"}

        def carry_out(words: Sequence[str]) -> None:
            self._carry_out(words)
            self._pasted = True

        return await offer_paste(self, self.state, carry_out, text, draft)

    def on_screen_resume(self) -> None:
        if self._pasted:
            self.dismiss()

    def usual(self, row: Parameter) -> str:
        usual = self.state.scene.rules.usual_monster
        if row.name.startswith("attacks.") and row.name.endswith(".damage"):
            return next((str(each.damage) for each in usual.attacks.values()), "1")
        if row.name in ("hp", "ac", "save", "morale"):
            return str(getattr(usual, row.name) or "")
        return super().usual(row)

    async def settle(self) -> None:
        """Takes in the row that is being left, which may call for other rows."""
        self._load()
        self._name_new_ability()
        texts = self._present() | self._renamed() | self.typed()
        for table in TABLES:
            self._listed[table] = names_in(texts, table)
        # Twice, since the rows of a renamed part may call for more.
        for _ in range(2):
            self._shown, box = self._wanted(), self.query_one("#fields")
            new = [row for row in self._shown if row.name not in self.fields]
            for row in new:
                self.add_row(row)
            if not new:
                break
            await box.mount_all(self.widgets_of(new))
            for row in new:
                self.fields[row.name].fill(texts.get(row.name, ""))
        if self.kind and not self.adding:
            self.fields["name"].placeholder = plain(title(self.kind))
        ordered = self.widgets_of(self._shown)
        place = {widget: number for number, widget in enumerate(ordered)}
        if [each for each in box.children if each in place] != ordered:
            box.sort_children(key=lambda widget: place.get(widget, len(place)))

    def _load(self) -> None:
        """Fills the rows from the monster that is named. A new one keeps what has been typed."""
        typed = self.fields[self.source.name].value.strip()
        if not (typed or self.adding):
            self.fields[WHICH.name].fill(self.kind)
            return
        kind, entry = monsters.listed(self.state.scene, typed) if typed else ("", Monster())
        if kind == self.kind:
            return
        before, self.kind, self.base = self._present(), kind, entry
        now, self._listed = self._present() | {IN_FIGHT.name: "yes"}, {}
        for key, field in self.fields.items():
            kept = self.adding and (key == "name" or field.value != before.get(key, ""))
            if key != self.source.name and not kept:
                field.fill(now.get(key, ""))
        self.fields[self.source.name].fill(kind)

    def _name_new_ability(self) -> None:
        if self.row.name.endswith((".on_hit", ".then")) and self.field.value.strip():
            names = names_in(self.typed(), "abilities")
            if (name := key_for(self.field.value)) not in names:
                self.fields["abilities"].fill(", ".join([*names, name]))

    def _renamed(self) -> dict[str, str]:
        """A part whose name is typed over keeps its rows' values."""
        typed, moved = self.typed(), {IN_FIGHT.name: "yes"}
        for table, before in self._listed.items():
            now = names_in(typed, table)
            for old, new in zip(before, now, strict=False):
                if old not in now and new not in before:
                    moved |= {
                        key.replace(f"{table}.{old}.", f"{table}.{new}.", 1): text
                        for key, text in typed.items()
                        if key.startswith(f"{table}.{old}.")
                    }
        return moved

    # What is asked for

    def words(self, stand_ins: Draft) -> list[str]:
        typed, options = {**self.draft(), **stand_ins}, ["--force"] * self.force
        if self.adding:
            options += [f"--like={self.kind}"] * bool(self.kind)
            name, changes = typed.pop("name"), self._changes(typed)
        else:
            in_fight = typed.get(IN_FIGHT.name, "").casefold().startswith("y")
            options += [IN_FIGHT.flag] * in_fight
            name, changes = self.kind or typed[WHICH.name], self._changes(typed)
        # With nothing changed, the entry is still shown.
        changes = changes or ([] if self.adding else [f"name={self._entry(name).name}"])
        return [*self.verb.verb.split(), *options, "--", name, *changes]

    def _entry(self, name: str) -> Monster:
        return monsters.listed(self.state.scene, name)[1]

    def _changes(self, typed: Draft) -> list[str]:
        present, changes = self._present(), dict[str, str]()
        for table in TABLES if "attacks" in typed else ():
            had, has = getattr(self.base, table), names_in(typed, table)
            changes |= {f"{table}.{name}": "" for name in had if name not in has}
            new = [name for name in self._listed.get(table, ()) if name in has and name not in had]
            changes |= {f"{table}.{name}": "{}" for name in new}
        for row in rows_for(typed):
            key = row.name
            if key in TABLES or key not in typed:
                continue
            text = typed[key]
            if key.startswith("attacks.") and key.endswith(".damage"):
                text = text.strip() or self.usual(row)
            if text != present.get(key, ""):
                key = key if text.strip() else key.replace(".effect.name", ".effect")
                changes[key] = text.replace(_NEW_LINE, "\n")
        return [f"{key}={text}" for key, text in changes.items()]

    def _missing(self) -> Parameter | None:
        first = self._shown[0]
        return None if self.fields[first.name].value.strip() else first

    def _result(self, width: int) -> list[Line]:
        state, missing = self.state, self._missing()
        if missing is WHICH:
            return wrap("Name a monster, or choose one with → and ←.", width, "quiet")
        try:
            words = self.words({"name": "New monster"} if missing else {})
            named = self.fields[self.source.name].value.strip()
            if self.row is self.source and named not in ("", self.kind):
                words = ["monster", "set", "--", named, f"name={self._entry(named).name}"]
            faults: list[Line] = []
            try:
                reply = self.rehearse(words, force=self.force).reply
            except Refusal as refusal:
                # A name that is yet to be made needn't hide the entry.
                reply = self.rehearse(words, force=True).reply
                faults = wrap(state.worded(refusal), width, "warn")
        except Refusal as refusal:
            return [] if state.notice.lines else wrap(state.worded(refusal), width, "warn")
        entry = [line for text in reply.lines[:100] for line in wrap(text, width)]
        return entry if state.notice.lines else [*faults, *entry]

    # Keys

    async def action_part(self, step: int) -> None:
        """To the next attack or ability, or else to the end."""
        await self.settle()
        rows = self.rows()
        parts = [row.name.split(".")[:2] if "." in row.name else [] for row in rows]
        starts = [at for at in range(1, len(rows)) if parts[at] != parts[at - 1]]
        at = rows.index(self.row) if self.row in rows else 0
        ahead = [each for each in starts[::step] if (each - at) * step > 0]
        self._go_to(rows[ahead[0] if ahead else -(step > 0)])

    def hints(self) -> list[Hint]:
        *first, cancel, overrule = super().hints()
        return [*first, ("pgdn", "next part"), cancel, overrule]


def form_for(verb: type[Verb]) -> type[FormScreen]:
    return MonsterForm if verb in (monsters.AddEntry, monsters.SetEntry) else FormScreen
