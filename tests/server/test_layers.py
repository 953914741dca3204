"""import-linter cannot see a foreign key that names its model in a string."""

import tomllib

from django.apps import apps

from tests.support.databases import ROOT


def test_no_foreign_key_points_up_or_across_the_layers():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    layers = next(contract["layers"] for contract in contracts if contract["type"] == "layers")
    depth = {package: number for number, layer in enumerate(layers) for package in layer.split(" | ")}

    def package(model):
        return model._meta.app_config.name.partition(".")[0]

    keys = {
        str(field): (package(model), package(field.related_model))
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model and package(model) in depth
    }
    assert keys["heroes.Hero.campaign"] == ("heroes", "campaign")
    assert [
        key for key, (own, to) in keys.items() if own != to and depth.get(to, len(layers)) <= depth[own]
    ] == []
