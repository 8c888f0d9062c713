import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def test_every_dependency_is_pinned_to_a_version_that_it_allows(pytestconfig):
    root = pytestconfig.rootpath
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lines = (root / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [line.split(" ;")[0].split("==") for line in lines if not line.startswith("#")]

    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
            assert versions, f"{wanted.name} is not in constraints.txt; run scripts/pin"
            assert all(each in wanted.specifier for each in versions), f"{wanted} has moved; run scripts/pin"
