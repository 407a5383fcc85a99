"""Each failure is explained, loses no edit, and is recovered from with no reload."""

import re

from playwright.sync_api import expect

from tests.page.player import Player, square

SPLAT = """func.func @main(%n: index) -> tensor<?xf32> {
  %one = arith.constant 1.0 : f32
  %ones = tensor.splat %one[%n] : tensor<?xf32>
  return %ones : tensor<?xf32>
}"""

# Each run gets a new size, and every tenth an argument that is refused.
RUN_MANY_TIMES = """async (count) => {
  const box = document.getElementById("arguments");
  const [stop, run] = document.querySelectorAll(".call .buttons button");
  for (let n = 1; n <= count; n++) {
    box.value = n % 10 === 5 ? "wrong" : `${n}xf32=2`;
    box.dispatchEvent(new Event("input"));
    run.click();
    do await new Promise((resume) => setTimeout(resume)); while (!stop.disabled);
  }
}"""


def test_a_lost_device(player):
    player.start_with(square("2xf32"), "2xf32=3")
    player.run("2xf32=9 9")
    player.gpu("devices[0].destroy()")
    expect(player.notices).to_contain_text("GPU device was lost")
    player.arguments.fill("2xf32=4")
    player.run("2xf32=16 16")
    expect(player.notices).to_be_empty()
    assert player.gpu("devices.length") == 2


def test_a_device_lost_in_the_middle_of_an_animation(player):
    player.visit("?sample=life")
    player.press("Animate")
    expect(player.page.locator("#times")).to_contain_text("step")
    player.gpu("devices[0].destroy()")
    expect(player.failure).to_contain_text("device was lost")
    player.await_rest()
    player.run("=[")


def test_a_shader_error(player):
    def damage(route):
        reply = route.fetch().json()
        if "program" in reply:
            reply["program"]["kernels"][0]["wgsl"] += "\nfn broken() { let a = nowhere; }"
        route.fulfill(json=reply)

    player.visit()
    player.page.route("**/api/compile", damage)
    player.write(square("2xf32"))
    player.arguments.fill("2xf32=3")
    player.press("Run")
    expect(player.failure).to_contain_text(re.compile("Line 2.*refused the kernel.*nowhere", re.S))
    expect(player.outputs).to_be_empty()
    player.page.unroute("**/api/compile")
    player.editor.press("Enter")
    player.run("2xf32=9 9")


def test_a_tensor_too_large_for_the_adapter(player):
    player.start_with(SPLAT, "index=2000000000")
    player.press("Run")
    expect(player.failure).to_contain_text("too large for this adapter")
    player.arguments.fill("index=2")
    player.run("2xf32=1 1")

    player.write(square("?x?xf32"))
    player.arguments.fill("90000x90000xf32=random")
    player.press("Run")
    expect(player.failure).to_contain_text(re.compile("argument 1 .*too large for this adapter"))
    player.arguments.fill("1x1xf32=3")
    player.run("1x1xf32=[9]")


def test_a_server_that_is_down(browser, start_server):
    server = start_server()
    with Player(browser, server.url) as player:
        player.visit()
        player.await_every_view()
        server.stop()
        player.run("f32=1.23")
        player.show("Dispatches")
        expect(player.button("Benchmark")).to_be_visible()
        player.write(square("2xf32"))
        player.arguments.fill("2xf32=3")
        expect(player.notices).to_contain_text("server cannot be reached")
        player.menu.select_option("life")
        expect(player.notices).to_contain_text("could not be opened")
        expect(player.menu).not_to_have_value("life")

        start_server(port=server.port)
        notice = player.page.get_by_role("alert").filter(has_text="Your work is kept")
        notice.get_by_role("button", name="Try again").click()
        expect(player.function).to_have_value("main")
        player.run("2xf32=9 9")


def test_a_hundred_runs_leak_no_buffer(player):
    player.start_with(square("?xf32"), "1xf32=2")
    player.run("1xf32=4")
    player.await_rest()
    held = player.gpu("buffers.size")
    player.page.evaluate(RUN_MANY_TIMES, 100)
    expect(player.outputs).to_contain_text("100xf32=4 4")
    assert player.gpu("buffers.size") == held

    player.write("// recompiled\n" + square("?xf32"))
    player.arguments.fill("1xf32=3")
    player.run("1xf32=9")
    assert player.gpu("buffers.size") == held
    player.drop({"other.mlir": square("2xf32", "other").encode()})
    expect(player.function).to_have_value("other")
    assert player.gpu("buffers.size") == 0
