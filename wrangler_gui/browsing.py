"""The geologist's side of the window."""

from wrangler_gui.page import Page
from wrangler_gui.shell import HOME, Shell


def install(shell: Shell) -> None:
    shell.add_page(HOME, "Home", "home", Page, "Ctrl+1", writes=False)
