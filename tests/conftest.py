"""What the whole run shares: the quick selection, and a short account of what was skipped."""

from collections import Counter

import pytest

# The package's own unit tests, which start no browser or kernel.
QUICK = ("tests/classroom", "tests/core", "tests/games", "tests/show")
SLOW = "test_limits.py"  # it asks huge questions, so it is left to the full run


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only dicelib's unit tests")


def pytest_ignore_collect(collection_path, config):
    quick = [config.rootpath / folder for folder in QUICK]
    wanted = any(map(collection_path.is_relative_to, quick)) or collection_path.is_dir()
    wanted = wanted and collection_path.name != SLOW
    return True if config.getoption("--quick") and not wanted else None


def pytest_collection_modifyitems(config, items):
    """The hook above is asked only about this folder, and so never about the notebooks."""
    if config.getoption("--quick"):
        items[:] = [item for item in items if item.nodeid.startswith(QUICK)]


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if skipped:
        folders = Counter(report.nodeid.rpartition("/")[0] for report in skipped)
        where = ", ".join(f"{count} in {folder}" for folder, count in folders.most_common())
        terminalreporter.write_line(
            f"Skipped {where}, for lack of a browser or another tool. Add -rs to see what each "
            "needs; docs/contributing/contributing.md says how to install it."
        )
