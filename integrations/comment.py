"""Posts a Markdown report as the one comment of a pull or merge request: comment.py FILE

It reads the variables of GitHub Actions or GitLab CI, and the token from ASSAY_COMMENT_TOKEN. Where it
cannot post, it says why and still exits with 0, because the verdict is not its to change.
"""

from __future__ import annotations

import hashlib
import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from pathlib import Path
from typing import Any

PAGE_SIZE = 100
MOST_PAGES = 100
MOST_TRIES = 4
LONGEST_WAIT = 120
CUT = "\n\nThis comment was cut to the size that the service takes. The job has the whole report.\n"


class Refused(Exception):
    def __init__(self, reason: str, status: int = 0) -> None:
        super().__init__(reason)
        self.status = status


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the token to another address."""

    def redirect_request(self, *arguments: Any) -> None:
        return None


@dataclass(frozen=True)
class Service:
    api: str
    headers: dict[str, str]
    request: str  # the path of the pull or merge request
    comments: str
    comment: str  # the path of one comment, before its id
    update: str  # the method
    most_bytes: int
    head: str
    fallback: str


def find_service(env: dict[str, str]) -> Service:
    if env.get("GITHUB_EVENT_NAME"):
        repository, number = f"/repos/{env['GITHUB_REPOSITORY']}", env["ASSAY_REQUEST"]
        return Service(
            api=env["GITHUB_API_URL"],
            headers={
                "Authorization": f"Bearer {env['ASSAY_COMMENT_TOKEN']}",
                "X-GitHub-Api-Version": "2022-11-28",
            },
            request=f"{repository}/pulls/{number}",
            comments=f"{repository}/issues/{number}/comments",
            comment=f"{repository}/issues/comments/",
            update="PATCH",
            most_bytes=65536,
            head=env.get("ASSAY_REQUEST_HEAD", ""),
            fallback="the job summary. A comment needs `pull-requests: write`, which forks never get",
        )
    request = f"/projects/{env['CI_MERGE_REQUEST_PROJECT_ID']}/merge_requests/{env['CI_MERGE_REQUEST_IID']}"
    return Service(
        api=env["CI_API_V4_URL"],
        headers={"PRIVATE-TOKEN": env["ASSAY_COMMENT_TOKEN"]},
        request=request,
        comments=f"{request}/notes",
        comment=f"{request}/notes/",
        update="PUT",
        most_bytes=1_000_000,
        head=env.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA", "") or env.get("CI_COMMIT_SHA", ""),
        fallback="the job's artifacts. A comment needs ASSAY_COMMENT_TOKEN to have the scope `api`",
    )


def seconds_to_wait(status: int, headers: Message, method: str, attempt: int) -> float | None:
    """None if asking again would not help."""
    if status in (403, 429) and headers.get("Retry-After", "").isdigit():
        return int(headers["Retry-After"])
    if status in (403, 429) and headers.get("X-RateLimit-Remaining") == "0":
        return max(0, int(headers.get("X-RateLimit-Reset", 0)) - time.time()) + 1
    if status == 429:
        return 60
    # A POST that failed on the way back may have made its comment.
    return 0.5 * 2**attempt if status >= 500 and method != "POST" else None


def call(service: Service, method: str, path: str, body: str | None = None) -> Any:
    data = None if body is None else json.dumps({"body": body}).encode()
    headers = {**service.headers, "Content-Type": "application/json", "User-Agent": "assay"}
    request = urllib.request.Request(service.api + path, data, headers, method=method)
    for attempt in range(MOST_TRIES):
        try:
            with urllib.request.build_opener(NoRedirects).open(request, timeout=30) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            wait = seconds_to_wait(error.code, error.headers, method, attempt)
            if wait is None:
                raise Refused(f"{method} {path} gave {error.code}", error.code) from None
            if wait > LONGEST_WAIT:
                raise Refused(f"the rate limit lasts another {wait:.0f} seconds") from None
            time.sleep(wait)
    raise Refused(f"{method} {path} failed {MOST_TRIES} times")


def comments_of(service: Service) -> Iterator[dict[str, Any]]:
    for page in range(1, MOST_PAGES + 1):
        comments = call(service, "GET", f"{service.comments}?per_page={PAGE_SIZE}&page={page}")
        yield from comments
        if len(comments) < PAGE_SIZE:
            return
    raise Refused(f"the request has more than {MOST_PAGES * PAGE_SIZE} comments")


def own_comment(service: Service, marker: str) -> int | None:
    """Anyone can write the marker, so the author must be the token's."""
    try:
        user = call(service, "GET", "/user")["id"]
    except Refused as refusal:
        # The token of a GitHub job is an app's, and is no user.
        if refusal.status != 403:
            raise
        user = None
    for comment in comments_of(service):
        author = comment.get("user") or comment.get("author") or {}
        is_own = author.get("type") == "Bot" if user is None else author.get("id") == user
        if is_own and (comment.get("body") or "").startswith(marker):
            return int(comment["id"])
    return None


def fitted(text: str, most_bytes: int) -> str:
    """Cuts at the end of a line, so that no link or tag is left open."""
    data = text.encode()
    return (
        text if len(data) <= most_bytes else data[: most_bytes - len(CUT)].rpartition(b"\n")[0].decode() + CUT
    )


def post(service: Service, key: str, report: str) -> None:
    request = call(service, "GET", service.request)
    if service.head and request.get("head", request)["sha"] != service.head:
        print("assay: a later push has its own job, so the comment is left to that", file=sys.stderr)
        return
    marker = f"<!-- assay {hashlib.sha256(key.encode()).hexdigest()[:12]} -->\n"
    body, own = fitted(marker + report, service.most_bytes), own_comment(service, marker)
    if own is None:
        call(service, "POST", service.comments, body)
    else:
        call(service, service.update, f"{service.comment}{own}", body)


def main() -> None:
    env = dict(os.environ)
    service = find_service(env)
    # Jobs for different folders of one repository keep a comment each.
    key = "\n".join(
        env.get(name, "") for name in ("GITHUB_WORKFLOW", "GITHUB_JOB", "CI_JOB_NAME", "ASSAY_PATH")
    )
    try:
        post(service, key, Path(sys.argv[1]).read_text(encoding="utf-8"))
    except (Refused, OSError, http.client.HTTPException, json.JSONDecodeError) as reason:
        print(
            f"assay: no comment was posted: {reason}. The report is in {service.fallback}.", file=sys.stderr
        )


if __name__ == "__main__":
    main()
