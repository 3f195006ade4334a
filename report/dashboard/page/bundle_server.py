"""Joins the files of the server's two pages: bundle_server.py CONSOLE.html DOCS.html DEPFILE"""

import sys

from bundle import PACKAGES, SOURCE, Bundle, policy_hash

SWAGGER = PACKAGES / "swagger-ui-dist"
SWAGGER_NOTICES = ["NOTICE", "LICENSE", "swagger-ui-bundle.js.LICENSE.txt"]


def write_console(bundle: Bundle, output: str) -> None:
    # The dashboard is shown from a blob, and so is held to the policy of the page around it.
    dashboard = Bundle()
    hashes = {
        "dashboard_script_hash": policy_hash(dashboard.script()),
        "dashboard_style_hash": policy_hash(dashboard.style()),
    }
    bundle.inputs += dashboard.inputs
    styles = ["theme", "layout", "parts", "code", "console"]
    style = "\n".join(bundle.read(SOURCE / f"styles/{name}.css") for name in styles)
    bundle.write(output, "console/page.html", bundle.script("console/main.js", ["prismjs"]), style, **hashes)


def write_docs(bundle: Bundle, output: str) -> None:
    notices = "\n".join(bundle.read(SWAGGER / name) for name in SWAGGER_NOTICES)
    script = "".join(f"// {line}\n" for line in notices.splitlines())
    script += bundle.read(SWAGGER / "swagger-ui-bundle.js") + "\n" + bundle.read(SOURCE / "console/docs.js")
    bundle.write(output, "console/docs.html", script, bundle.read(SWAGGER / "swagger-ui.css"))


def main(console: str, docs: str, depfile: str) -> None:
    bundle = Bundle()
    write_console(bundle, console)
    write_docs(bundle, docs)
    bundle.write_inputs(depfile, console)


if __name__ == "__main__":
    main(*sys.argv[1:])
