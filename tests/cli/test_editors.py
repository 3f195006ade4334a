"""The set-ups in integrations/editors, in the real editors."""

import os
import pty
import select
import shutil
import subprocess
import termios
import time
from pathlib import Path

import pytest
from harness import ASSAY, ROOT
from repair import needs_tool

SETUPS = ROOT / "integrations" / "editors"
PREFIX = ROOT / "build-editors"
SESSION = """
local function codes() return vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0)) end
vim.cmd.edit('a.py')
vim.api.nvim_buf_set_lines(0, 0, 0, false, { 'import os' })
vim.wait(60000, function() return #codes() > 0 end)
io.write(table.concat(codes()), ' ')
vim.api.nvim_win_set_cursor(0, { 1, 8 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
vim.wait(60000, function() return #codes() == 0 end)
io.write(#codes(), ' ', vim.api.nvim_get_current_line())
vim.cmd('qall!')
"""

pytestmark = needs_tool("micromamba")


@pytest.fixture
def editors(repo):
    PREFIX.mkdir(exist_ok=True)
    install = "[ -x env/bin/hx ] || micromamba create -qy -p ./env -c conda-forge nvim=0.12.2 helix=25.07.1"
    subprocess.run(["flock", ".", "sh", "-c", install], cwd=PREFIX, check=True)
    repo.env["PATH"] = f"{PREFIX}/env/bin:{Path(ASSAY).parent}:{repo.env['PATH']}"
    repo.write("a.py", "print(1)\n")
    repo.commit()
    return repo


def test_neovim_shows_a_finding_in_unsaved_text_and_fixes_it(editors):
    script = editors.home / "session.lua"
    script.write_text(SESSION)
    done = editors.execute("nvim", "--headless", "-n", "-u", SETUPS / "neovim.lua", "-c", f"luafile {script}")
    assert done.stdout == "unused-import 0 print(1)"


def test_helix_shows_a_finding(editors):
    (editors.home / ".config" / "helix").mkdir(parents=True)
    shutil.copy(SETUPS / "helix.toml", editors.home / ".config" / "helix" / "languages.toml")
    editors.write("a.py", "nowhere()\n")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 160))
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    environment = {**editors.env, "TERM": "xterm"}
    helix = subprocess.Popen(
        ["hx", "a.py"], cwd=editors.path, env=environment, start_new_session=True, **streams
    )
    seen, deadline = b"", time.monotonic() + 60
    while b"undefined-name" not in seen and time.monotonic() < deadline:
        seen += os.read(screen, 65536) if select.select([screen], [], [], 1)[0] else b""
    helix.kill()
    helix.wait()
    assert b"undefined-name" in seen
