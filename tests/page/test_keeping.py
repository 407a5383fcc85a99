"""Links and drafts. The version-1 examples are fixed: every release must go on reading them."""

import base64
import gzip
import json

from playwright.sync_api import expect

from tests.page.player import Player, square

LINK_VERSION_1 = (
    "#share=H4sIAAAAAAACAy2OzwrCMAyHXyUEBgpzOAUPBcWTJx_BS92iFmo30tQ_jL276dyhTfrl45cO-CKOrgto6hJ"
    "jl7ghNHhLoanyBUd5u4YWxceA226WsDrkCsMlABRf2INlJ4_Ktq2D4lPqgcnMcyZJHLI2o_ESsJzCZVqJU7giy_f0p"
    "CBRmZr7Ta2w67OlaMjtmV7k0axVjlHlkwtO9K_CiTSz3qG5WR-1j-l65y71cSZjib0VIdaNIXmvhn32nv6v8QdJVI9"
    "QAwEAAA"
)
DRAFT_VERSION_1 = (
    r'{"version":1,"source":"func.func @twice(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n'
    r'  return %y : i32\n}\n","function":"twice","arguments":"i32=21","options":{"optLevel":0,'
    r'"assumeFinite":true,"f16":false,"subgroups":false},"pattern":null,"sample":null,'
    r'"title":"twice.mlir","saved":1798200000000}'
)


def fragment_of(stored):
    packed = gzip.compress(json.dumps(stored).encode())
    return "#share=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def assert_the_example_is_open(player):
    expect(player.function).to_have_value("twice")
    player.show("WGSL")
    expect(player.page.get_by_label("Optimisation")).to_have_value("0")
    expect(player.page.get_by_label("assume_finite")).to_be_checked()
    player.run("i32=42")


def test_a_version_1_link_opens(player):
    player.visit(LINK_VERSION_1)
    assert_the_example_is_open(player)


def test_a_version_1_draft_opens_and_one_that_cannot_be_read_is_left_alone(player):
    player.visit()
    stored = {"mlir-webgpu.draft.a": DRAFT_VERSION_1, "mlir-webgpu.draft.b": '{"version":2}'}
    player.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    player.visit("")
    assert_the_example_is_open(player)
    assert player.page.evaluate("({ ...localStorage })") == stored


def test_a_link_holds_the_work_and_does_not_run_it(player, browser):
    source = "// 平方 ✓\n" + square("2xf32") + square("3xf32", "other")
    player.start_with(source)
    player.function.select_option("other")
    expect(player.arguments).to_have_value("3xf32=random")
    player.arguments.fill("3xf32=1 2 3")
    player.show("Passes")
    player.page.get_by_label("Optimisation").select_option("0")
    link = player.share()

    with Player(browser, player.url) as friend:
        friend.visit(link.removeprefix(f"{player.url}/"))
        request = friend.compiles[-1]
        assert (request["source"], request["function"], request["opt_level"]) == (
            source,
            "other",
            0,
        )
        assert friend.gpu("shaders") == 0
        expect(friend.outputs).to_be_empty()
        friend.run("3xf32=1 4 9")


def test_a_link_that_cannot_be_read_loses_no_edit(player):
    player.start_with(square("2xf32"), "2xf32=5")
    causes = {
        LINK_VERSION_1[:-9]: "damaged",
        fragment_of({"version": 2}): "newer release",
        fragment_of({"version": 1, "source": 5}): "damaged",
    }
    for fragment, cause in causes.items():
        player.page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        expect(player.notices).to_contain_text(cause)
    player.visit("?another=load" + LINK_VERSION_1[:-9])
    expect(player.notices).to_contain_text("damaged")
    player.run("2xf32=25 25")


def test_a_draft_saved_before_its_compile_follows_a_renamed_function_quietly(player):
    player.visit()
    renamed = json.dumps({**json.loads(DRAFT_VERSION_1), "function": "earlier"})
    player.page.evaluate("(draft) => localStorage.setItem('mlir-webgpu.draft.a', draft)", renamed)
    player.visit("?another=load" + LINK_VERSION_1[:-9])
    assert_the_example_is_open(player)
    expect(player.notices).to_contain_text("damaged")
    expect(player.notices).not_to_contain_text("no function")


def test_a_damaged_link_and_a_missing_function_are_both_told(player):
    player.visit("?sample=simple_abs&function=absent" + LINK_VERSION_1[:-9])
    expect(player.notices).to_contain_text("There is no function @absent")
    expect(player.notices).to_contain_text("damaged")
    player.menu.select_option("matmul")
    expect(player.notices).to_be_empty()


def test_edits_survive_reloads_samples_and_links(player):
    player.start_with(square("2xf32", "first"), "2xf32=3")
    first = player.menu.input_value()
    player.page.reload()
    player.run("2xf32=9 9")

    player.menu.select_option("simple_abs")
    expect(player.editor).to_contain_text("math.absf")
    player.write(square("2xf32", "second"))
    second = player.menu.input_value()
    player.visit(LINK_VERSION_1)
    expect(player.function).to_have_value("twice")
    for draft, name in ((first, "first"), (second, "second")):
        player.menu.select_option(draft)
        expect(player.function).to_have_value(name)

    player.press("Discard")
    expect(player.menu).to_have_value("simple_abs")
    drafts = player.menu.locator("optgroup[label='Your drafts'] option")
    expect(drafts).to_have_count(1)
    expect(drafts).to_have_attribute("value", first)


def test_full_storage_is_reported_and_the_edit_stays_in_the_menu(player):
    player.visit()
    player.page.evaluate(
        """() => {
          for (let size = 1 << 23, n = 0; size; ) {
            try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 }
          }
        }"""
    )
    player.write(square("2xf32", "kept"))
    expect(player.notices).to_contain_text("may not survive a reload")
    draft = player.menu.input_value()
    player.menu.select_option("multiple_results")
    expect(player.editor).to_contain_text("math.absf")
    player.menu.select_option(draft)
    expect(player.function).to_have_value("kept")
