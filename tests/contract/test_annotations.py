"""From Python 3.14 an annotation is evaluated late, when the class's own names hide others."""

import ast
from pathlib import Path

import gmscreen


def hidden_names(source):
    """Each name in a field's annotation that the class binds itself, at that field or below it."""
    for owner in ast.walk(ast.parse(source)):
        below = set()
        for line in reversed(owner.body) if isinstance(owner, ast.ClassDef) else ():
            match line:
                case ast.FunctionDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                    below.add(name)
                case ast.AnnAssign(target=ast.Name(id=name), annotation=annotation):
                    below.add(name)
                    used = {each.id for each in ast.walk(annotation) if isinstance(each, ast.Name)}
                    yield from (f"{owner.name}.{name} uses {each}" for each in used & below)


def test_a_field_that_is_named_like_its_own_choices_is_found():
    source = "class Add:\n    kinds: Annotated[str, Opt('', '', kinds)] = ''"
    assert list(hidden_names(source)) == ["Add.kinds uses kinds"]


def test_every_annotation_means_the_same_on_every_python():
    files = Path(gmscreen.__file__).parent.rglob("*.py")
    assert [found for file in files for found in hidden_names(file.read_bytes())] == []
