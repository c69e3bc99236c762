"""The JSON Schema of configs."""

import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml

import chips

TEXT = subprocess.check_output([Path(sys.executable).with_name("chips"), "schema"])
SCHEMA = json.loads(TEXT)
CONFIGS = sorted(Path(__file__).parents[2].glob("configs/*.yaml"))


def validate(text):
    # Editors read every key as text, as JSON has it.
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(text))), SCHEMA)


def test_it_is_installed():
    assert (
        Path(chips.__file__).with_name("share").joinpath("chips/config.schema.json").read_bytes()
        == TEXT
    )


def test_every_example_is_valid():
    assert len(CONFIGS) > 10
    for config in CONFIGS:
        validate(config.read_text())


@pytest.mark.parametrize(
    "text",
    [
        "gmaes: 1",
        "rules: {chip: 9}",
        "rules: {one_die: {atmost: 6}}",
        "strategies: [{learn: {round: 2}}]",
        "sweep: {grid: {rules.chps: [1]}}",
        "match: {players: 7}",
        "rules: {score: summ}",
        "games: many",
    ],
)
def test_a_mistake_is_rejected(text):
    with pytest.raises(jsonschema.ValidationError):
        validate(text)


@pytest.mark.parametrize(
    "text",
    [
        "sweep: {grid: {seed: [1, 2]}, exclude: {seed: 1}}",
        "rules: {chips: '9', back_row: {chips: '9'}}",
        "sweep: {grid: {seed: [1], x-note: [1]}}",
        "rank_by: none",
        "$schema: chips.json",
    ],
)
def test_it_takes_what_the_program_takes(text):
    validate(text)
    assert len(chips.run(yaml.safe_load(text) | {"games": 1, "strategies": "most"}).summary) == 1


def test_it_offers_names():
    jsonschema.validate({"sweep": {"grid": {"<<": {}}}, "rules": {"<<": {}}}, SCHEMA)
    keys = {name: json.dumps(key) for name, key in SCHEMA["properties"].items()}
    assert '"pick15"' in keys["game"] and '"clear_rate"' in keys["rank_by"]
    assert '"optimal-clear"' in keys["strategies"] and '"exploit"' in keys["strategies"]


def test_every_key_is_explained():
    def undescribed(node):
        if isinstance(node, dict):
            keys = node.get("properties", {})
            yield from (name for name in keys if "description" not in keys[name])
            node = list(node.values())
        for child in node if isinstance(node, list) else ():
            yield from undescribed(child)

    assert list(undescribed(SCHEMA)) == []
