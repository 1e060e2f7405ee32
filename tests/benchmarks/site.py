"""The web edition: its sliders and editor against JupyterLab, and its weight.

It builds the site first, unless DICELIB_SITE names one that is built. If DICELIB_EARLIER_SITE names
a built copy of an earlier release, the two are compared.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.fresh import header, row
from tests.browser import lab
from tests.web import editing
from tests.web.reading import COURSE, SAVE_DATA, WEIGHT, load_pictures, open_page
from web.folders import ROOT
from web.serving import serving

# Each lesson's first panel, and its first slider.
LESSONS = ["00_start_here", "01_counting_outcomes", "03_what_an_explosion_is_worth"]
EDITED = "04_target_numbers"
SCREEN = {"viewport": {"width": 1200, "height": 1000}, "device_scale_factor": 2}

# Move one step, up or down in turn. Stop the clock after the frame that paints the new chart.
STEP = """async (panel, step) => {
  const chart = () => panel.querySelector('.chart svg') ?? panel.querySelector('img')?.src;
  const before = chart(), slider = panel.querySelector('[type=range]');
  const changed = new Promise((done, fail) => {
    setTimeout(() => fail(new Error('The chart did not change.')), 20000);
    const watch = new MutationObserver(() => {
      if (chart() && chart() !== before) { watch.disconnect(); done(); }
    });
    watch.observe(panel, {childList: true, subtree: true, attributes: true});
  });
  await new Promise(done => setTimeout(done, 17 * Math.random()));  // anywhere between two frames
  const start = performance.now();
  slider.value = Number(slider.min) + step % 2;
  slider.dispatchEvent(new Event('input', {bubbles: true}));
  await changed;
  await panel.querySelector('img')?.decode();
  await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""

RUN = """cell => new Promise(done => {
  const status = cell.querySelector('.run-status'), start = performance.now();
  const painted = () => setTimeout(() => done(performance.now() - start));
  new MutationObserver((_, watch) => {
    if (!status.textContent.startsWith('Done')) return;
    watch.disconnect();
    requestAnimationFrame(painted);
  }).observe(status, {childList: true});
  cell.querySelector('.workbench .primary').click();
})"""

# The first and the last moment at which a cell is marked as running.
WATCH_RUN_ALL = """() => {
  clearInterval(window.watched?.timer);
  window.watched = {timer: setInterval(() => {
    const prompts = [...document.querySelectorAll('.jp-InputPrompt')];
    if (!prompts.some(prompt => prompt.textContent.includes('*'))) return;
    watched.last = performance.now();
    watched.first ??= watched.last;
  }, 20)};
}"""


def built_site(scratch):
    if built := os.environ.get("DICELIB_SITE"):
        return Path(built)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "-r", "web/requirements.txt"]
    build = [sys.executable, "-m", "web", "--no-serve", "--out", scratch / "site"]
    for command in (pip, build):
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return scratch / "site"


def on_site(browser, site, name):
    page = browser.new_page(**SCREEN)
    page.add_init_script(SAVE_DATA)  # so that no download runs beside the timing
    open_page(page, f"{site}{name}.html")
    return page


def in_lab(browser, jupyter, name):
    page = browser.new_page(**SCREEN)
    lab.open_notebook(page, jupyter, name)
    lab.run_all(page)
    return page


def slider_times(*pages):
    """The median milliseconds for a step of each page's first slider. The pages are then closed."""
    either = ":is(figure.panel, .dicelib-screen):has([type=range]):visible"
    panels = [page.locator(either).first for page in pages]
    for panel in panels:
        panel.evaluate("panel => panel.scrollIntoView({block: 'center', behavior: 'instant'})")
        panel.get_by_role("slider").first.press("End")
        panel.page.wait_for_timeout(2000)
    times = [[] for _ in pages]
    for step in range(45):  # in turn, so that a busy moment weighs on all alike
        for panel, taken in zip(panels, times, strict=True):
            taken.append(panel.evaluate(STEP, step))
            panel.page.wait_for_timeout(200)
    for page in pages:
        page.close()
    return [statistics.median(taken[5:]) for taken in times]


def run_times(page, notebook):
    """The median milliseconds from Run to the last new result, and for Run All in a warm kernel."""
    holder = page.locator(".cell", has_text="def reach").first
    cell = page.locator(f"[data-cell='{holder.get_attribute('data-cell')}']")
    editing.edit(cell, "def reach", "# Edited.\ndef reach")
    assert editing.run(cell).startswith("Done")
    times = [], []
    for _ in range(5):
        times[0].append(cell.evaluate(RUN))
        notebook.evaluate(WATCH_RUN_ALL)
        lab.run_all(notebook)
        times[1].append(notebook.evaluate("watched.last - watched.first"))
    return [statistics.median(taken) for taken in times]


def compare(name, here, there, unit="ms"):
    row(name, f"{here:.0f} {unit}", f"{there:.0f} {unit}", f"{there / here:.2f}×")


def weight(browser, site, name):
    """Kilobytes, uncompressed, for a first visit that reads to the end and moves no slider."""
    page = browser.new_page(service_workers="block")
    page.add_init_script(SAVE_DATA)  # or the engine would follow
    open_page(page, f"{site}{name}.html")
    load_pictures(page)
    size = page.evaluate(WEIGHT) / 1000
    page.close()
    return size


with tempfile.TemporaryDirectory() as folder, lab.chromium() as browser:
    scratch = Path(folder)
    course = shutil.copytree(ROOT / "notebooks", scratch / "course")
    with serving(built_site(scratch)) as site:
        with lab.serving(["jupyter", "lab", course, *lab.as_root()], scratch) as jupyter:
            header("what is timed", "on the site", "in JupyterLab", "times as fast")
            for name in LESSONS:
                pages = on_site(browser, site, name), in_lab(browser, jupyter, name)
                compare(f"a slider in {name}", *slider_times(*pages))
            pages = on_site(browser, site, EDITED), in_lab(browser, jupyter, EDITED)
            compare(f"Run, against Run All, in {EDITED}", *run_times(*pages))
            compare("a slider after that edit", *slider_times(*pages))

        names = [notebook.name for notebook in COURSE if notebook.name[0].isdigit()]
        sizes = sorted((weight(browser, site, name), name) for name in names)
        print()
        header("lesson page", "before its sliders' data")
        for rank, place in [("lightest", 0), ("median", len(sizes) // 2), ("heaviest", -1)]:
            row(f"{rank}: {sizes[place][1]}", f"{sizes[place][0]:.0f} KB")

        if earlier_folder := os.environ.get("DICELIB_EARLIER_SITE"):
            with serving(Path(earlier_folder)) as earlier:
                print()
                header("before any edit", "this site", "the earlier site", "earlier over this")
                for name in LESSONS:
                    pages = [on_site(browser, each, name) for each in (site, earlier)]
                    compare(f"a slider in {name}", *slider_times(*pages))
                for size, name in sizes:
                    if Path(earlier_folder, f"{name}.html").exists():
                        compare(f"the weight of {name}", size, weight(browser, earlier, name), "KB")
