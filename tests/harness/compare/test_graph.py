import tomllib

from hypothesis import given
from hypothesis import strategies as st

from harness.compare.findings import Findings
from harness.compare.graph import compare
from harness.compare.judge import judge
from harness.formats.cases.case import Waiver
from harness.formats.record import Node
from harness.interfaces.render.waivers import drafts

chains = st.lists(st.sampled_from(["add", "mul", "conv"]), min_size=1, max_size=12)


def chain(operators, *, prefix="n", module="block", scale=1.0):
    """Each node reads the one before, and each conv has a weight. Names are numbered as in torch."""
    weights, nodes = [], [Node(name="x", op="placeholder")]
    for index, operator in enumerate(operators):
        args = [{"node": nodes[-1].name}]
        if operator == "conv":
            weights.append(Node(name=f"{prefix}w{len(weights)}", op="weight", weight=f"digest{len(weights)}"))
            args.append({"node": weights[-1].name})
        place = {"module": module, "source": f"{prefix}.py:{index}"}
        nodes.append(
            Node(name=f"{prefix}{index}", op=operator, args=args, encoding={"scale": scale}, **place)
        )
    return [*weights, *nodes, Node(name="output", op="output", args=[[{"node": nodes[-1].name}]])]


def differences(left, right, **options):
    return list(compare(left, right, "model/forward", **options))


def edit(nodes, name, **changes):
    return [node.model_copy(update=changes) if node.name == name else node for node in nodes]


@given(chains)
def test_names_paths_and_line_numbers_are_no_difference(operators):
    assert differences(chain(operators), chain(operators, prefix="other", module="renamed")) == []


@given(chains, st.data(), st.sampled_from(["block", "renamed"]))
def test_one_inserted_node_is_one_difference(operators, data, module):
    at = data.draw(st.integers(0, len(operators)))
    longer = chain([*operators[:at], "relu", *operators[at:]], module=module)
    [found] = differences(chain(operators), longer)
    assert (found.reference, found.candidate.strip()) == ("(absent)", "relu")
    assert found.detail == f"relu in {module} (n.py:{at})"
    assert len(differences(longer, chain(operators))) == 1


@given(chains, chains)
def test_other_operators_are_always_found(left, right):
    assert bool(differences(chain(left), chain(right))) == (left != right)


def test_rewiring_is_found():
    nodes = chain(["add", "mul", "add"])
    [found] = differences(nodes, edit(nodes, "n2", args=[{"node": "n0"}]))
    assert (found.path, found.reference, found.candidate) == ("model/forward/n2/args", ["%n1"], ["%n0"])


def test_swapped_weights_are_found():
    nodes = chain(["conv", "conv"])
    swapped = edit(edit(nodes, "nw0", weight="digest1"), "nw1", weight="digest0")
    assert [each.path for each in differences(nodes, swapped)] == [
        "model/forward/nw0/weight",
        "model/forward/nw1/weight",
    ]


def test_a_thousand_changed_scales_are_one_summary_with_the_worst():
    changed = edit(chain(["add"] * 1000, scale=1.01), "n700", encoding={"scale": 3.0})
    [found] = differences(chain(["add"] * 1000), changed)
    assert found.detail.startswith("1000 nodes differ in scale")
    assert next(iter(found.candidate.items())) == ("n700", {"scale": 3.0})


def test_partitions_count_only_where_both_sides_were_partitioned():
    nodes = chain(["add"])
    delegated = edit(nodes, "n0", partition=0)
    assert [(each.reference, each.candidate) for each in differences(nodes, delegated)] == [("CPU", 0)]
    assert differences(nodes, delegated, partitioned=False) == []


def waived(drafted_for, actual):
    """The verdict on the differences `actual`, under the waivers that were drafted for others."""
    text = drafts([judge(Findings(["graph"], drafted_for), case="c")])
    waivers = [Waiver(**each | {"reason": "meant"}) for each in tomllib.loads(text)["waivers"]]
    return judge(Findings(["graph"], actual, asked="graph"), waivers=waivers).verdict


@given(st.sets(st.integers(0, 49), min_size=1), st.sets(st.integers(0, 49), min_size=1), st.booleans())
def test_a_waiver_for_some_weights_or_scales_covers_no_others(some, others, weights):
    def changing(places):
        nodes = chain(["conv"] * 50)
        for n in places:
            nodes = (
                edit(nodes, f"nw{n}", weight="new")
                if weights
                else edit(nodes, f"n{n}", encoding={"scale": 2.0})
            )
        return differences(chain(["conv"] * 50), nodes)

    assert waived(changing(some), changing(some)) == "equivalent"
    assert waived(changing(some), changing(some | others)) == (
        "equivalent" if others <= some else "different"
    )


def test_a_waiver_for_an_inserted_node_names_its_arguments_and_its_weight():
    longer = chain(["add", "conv"])
    inserted = differences(chain(["add"]), longer)
    assert waived(inserted, inserted) == "equivalent"
    rewired = edit(longer, "n1", args=[{"node": "x"}, {"node": "nw0"}])
    for other in (rewired, edit(longer, "nw0", weight="new"), edit(longer, "n1", args=[*longer[-2].args, 2])):
        assert waived(inserted, differences(chain(["add"]), other)) == "different"
