"""Builds a slash command's data from the synced tree, refusing what Discord's own client would not send."""

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, NUMBER, ATTACHMENT = 1, 2, 3, 4, 5, 6, 7, 10, 11
PYTHON_TYPES = {STRING: str, INTEGER: int, BOOLEAN: bool, NUMBER: int | float}


def command_data(commands, path, values, *, focused=None):
    """`path` is like "story start". `focused` names the option being typed, for autocomplete."""
    nodes, offered = [], commands
    for name in path.removeprefix("/").split():
        nodes.append(_named(offered, name))
        offered = nodes[-1].get("options", [])
    assert all(each["type"] not in (SUBCOMMAND, GROUP) for each in offered), f"/{path} needs a subcommand"

    if focused:
        assert _named(offered, focused).get("autocomplete"), f"{focused} of /{path} does not autocomplete"
    else:
        missing = [each["name"] for each in offered if each.get("required") and each["name"] not in values]
        assert not missing, f"/{path} needs {missing}"

    options = [_option(_named(offered, name), value, name == focused) for name, value in values.items()]
    for node in reversed(nodes[1:]):
        options = [{"type": node["type"], "name": node["name"], "options": options}]
    return {"id": nodes[0]["id"], "type": 1, "name": nodes[0]["name"], "options": options}


def _named(nodes, name):
    by_name = {node["name"]: node for node in nodes}
    assert name in by_name, f"no {name!r} among {list(by_name)}"
    return by_name[name]


def _option(declared, value, focused):
    option = {"type": declared["type"], "name": declared["name"]}
    if focused:
        return option | {"value": str(value), "focused": True}
    if declared["type"] in (USER, CHANNEL, ATTACHMENT):
        return option | {"value": str(value.id)}

    if choices := declared.get("choices"):
        by_name = {choice["name"]: choice["value"] for choice in choices}
        value = by_name.get(value, value)
        assert value in by_name.values(), f"{declared['name']} must be one of {by_name}"
    assert isinstance(value, PYTHON_TYPES[declared["type"]]), f"{value!r} is the wrong type for {declared}"
    if isinstance(value, str):
        size, least, most = len(value), declared.get("min_length") or 1, declared.get("max_length") or 6000
    else:
        size, least, most = value, declared.get("min_value", -(2**53)), declared.get("max_value", 2**53)
    assert least <= size <= most, f"{value!r} is out of range for {declared}"
    return option | {"value": value}
