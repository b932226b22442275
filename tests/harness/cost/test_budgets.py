"""Budgets, on figures alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import cost
from harness.compare.findings import Findings
from harness.compare.judge import judge
from harness.formats.cases.budget import Budget
from harness.formats.cases.case import Waiver
from harness.formats.cost import Cost, MethodCost, Traffic
from harness.formats.layers import LAYERS
from harness.formats.verdict import Costed
from harness.interfaces.render import reports, terminal, waivers
from harness.verify import costs


def side(name, size=1000, spilled=0, delegates=1, **read):
    def method(amount):
        figures = None if amount is None else Traffic(read=amount, written=0, spilled=spilled, filled=0)
        return MethodCost(
            delegates=delegates, cpu_operators=0, traffic=figures, unmeasured="why" * (not figures)
        )

    return Costed(name=name, size=size, methods={f"m/{key}": method(each) for key, each in read.items()})


def verdict(budget, before, after, **options):
    found = Findings(layers=list(LAYERS), delegated=True, exercised=True, cost=[before, after])
    costs.hold(found, Budget(**budget), before, after)
    return judge(found, **options)


@pytest.mark.parametrize(
    ("budget", "after", "over"),
    [
        ({"ddr": "10%"}, side("b", small=110, large=10000), []),
        ({"ddr": "10%"}, side("b", small=111, large=9000), ["m/small/ddr"]),
        ({"ddr": "10%"}, side("b", small=100, renamed=12000), ["(all)/ddr"]),
        ({"ddr": "10%"}, side("b", small=100, large=10000, extra=1010), []),
        ({"ddr": 0}, side("b", small=1, large=1, size=9999, delegates=9), []),
        ({"spill": "500%"}, side("b", small=100, large=10000, spilled=1), ["m/large/spill", "m/small/spill"]),
        ({"delegates": 1}, side("b", small=None, large=None, delegates=2), []),
        ({"delegates": 0}, side("b", small=None, delegates=2), ["m/small/delegates"]),
        ({"size": "0.1%"}, side("b", size=1001), []),
        ({"size": "0.1%"}, side("b", size=1002), ["(all)/size"]),
    ],
)
def test_what_is_over_budget(budget, after, over):
    found = verdict(budget, side("a", small=100, large=10000), after)
    assert sorted(each.path for each in found.differences) == over
    assert found.passed == (not over)


@given(st.integers(0, 2**50), st.integers(0, 2**50), st.integers(0, 500))
def test_a_percentage_is_exact(before, after, percent):
    found = verdict({"ddr": f"{percent}%"}, side("a", one=before), side("b", one=after))
    assert found.passed == (100 * after <= (100 + percent) * before)


@pytest.mark.parametrize("sides", [(None, 1), (1, None), (None, None)])
def test_a_budget_that_was_not_measured_never_passes(sides):
    found = verdict({"ddr": "1000%"}, side("a", one=sides[0]), side("b", one=sides[1]))
    assert found.verdict == "unproven"
    assert "has no DDR traffic for m/one: why" in found.failures[0]


def test_nothing_excuses_an_overrun_and_every_report_shows_it():
    waiver = Waiver(cases=("c",), layer="binary", path="*/*/*", reason="Any bytes")
    sides = side("a", one=1000), side("<b>", one=2000)
    found = verdict({"ddr": "10%"}, *sides, waivers=[waiver], allow=["program", "binary"])
    assert (found.verdict, found.causes) == ("different", ["over budget in DDR bytes read and written"])
    assert "raise the case's budget" in waivers.drafts([found])
    assert "no earlier layer" not in terminal.render(found)
    for text in (terminal.render(found), reports.markdown([found]), reports.html([found])):
        assert all(part in text for part in ("DDR bytes read", "1,000", "2,000", "+100.0%", "budget is 10%"))
    assert "<b>" not in reports.markdown([found]) and "<th>&lt;b&gt;" in reports.html([found])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("budget.ddr = 1.1", "as a percentage"),
        ("budget.ddr = '10'", "as a percentage"),
        ("budget.ddr = -1", "as a percentage"),
        ("budget.ddr = true", "as a percentage"),
        ("budget.dr = 1", "did you mean 'ddr'"),
        ("budget = '10%'", "say what may grow"),
        ("budget = {}", "needs one of ddr"),
        ("budget.size = 0, depth = 'graph'", "stops at graph"),
        ("budget.size = 0, refusal = { reference = 'a', candidate = 'b' }", "a refusal leaves none"),
    ],
)
def test_a_budget_that_means_nothing_is_refused(cli, own_project, keys, cause):
    own_project(f"cases.c = {{ module.model = 'mlp', {keys} }}")
    cli("check").assert_refused(cause)


def test_cost_is_refused_where_nothing_is_compiled(cli, tmp_path):
    cli("check", "convnet", "--cost", "--layer", "plan").assert_refused("--cost needs compiled files")
    cli("record", "--cost", "--layer", "graph", "-o", tmp_path, "--", "true").assert_refused("--cost needs")
    cli("export", "convnet", "--cost", "-o", tmp_path).assert_refused("add --record")


@given(st.lists(st.tuples(*[st.integers(0, 2**60)] * 4), max_size=4), st.text("ab =\n1"))
def test_the_compilers_summaries_are_read_in_order(printed, noise):
    from harness.worker import traffic

    keys = "spill_bytes", "fill_bytes", "write_total_bytes", "read_total_bytes"
    heading = f"{noise}\n====== DDR bandwidth summary ======\n\n"
    log = "".join(
        heading + "".join(f"[INFO] [Qnn ExecuTorch]: {k}={v}\n\n" for k, v in zip(keys, each, strict=True))
        for each in printed
    )
    expected = [dict(zip(("spilled", "filled", "written", "read"), each, strict=True)) for each in printed]
    assert traffic.summaries(f"{log}{heading}spill_bytes=1\n") == expected


def test_a_measure_that_is_given_twice_is_refused(cli, exported):
    file = exported("convnet").files["model"]
    cli("diff", file, file, "--budget", "size=1%", "--budget", "size=500%").assert_refused("size twice")


@pytest.mark.parametrize(
    ("ours", "theirs", "over"),
    [
        ({"m/f": 1}, {"m/f@A": 1, "m/f@B": 1}, []),
        ({"m/f": 1}, {"m/f@A": 1, "m/f@B": 2}, ["m/f@B"]),
        ({"m/f@A": 1, "m/f@B": 1}, {"m/f": 2}, ["m/f@A", "m/f@B"]),
        ({"m/f@A": 1, "m/f@B": 1}, {"m/f@A": 1, "m/f@C": 2}, ["(all)"]),
    ],
)
def test_socs_are_held_one_by_one_and_never_summed(ours, theirs, over):
    sides = (
        Cost(size=1, methods={name: MethodCost(delegates=n, cpu_operators=0) for name, n in side.items()})
        for side in (ours, theirs)
    )
    found = cost.overruns(Budget(delegates=0), "old", *sides)
    assert [each.path.removesuffix("/delegates") for each in found] == over
