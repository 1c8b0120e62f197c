"""A pytest plugin for CI, where every service is provided and so a skip is a fault."""

import os

import pytest


def _unexcused(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    # The samples are not in the repository, so CI cannot provide them everywhere.
    if "SALIENT_SAMPLES" not in os.environ:
        return [report for report in skipped if "SALIENT_SAMPLES" not in str(report.longrepr)]
    return skipped


def pytest_sessionfinish(session):
    if _unexcused(session.config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    for report in _unexcused(config):
        terminalreporter.write_line(f"Must not skip in CI: {report.nodeid}", red=True)
