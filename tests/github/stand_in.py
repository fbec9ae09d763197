"""A stand-in for the parts of GitHub's REST API that the action uses, on 127.0.0.1."""

import base64
import itertools
import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

REPOSITORY = "acme/models"
PULL = 7
TOKEN = "token-of-the-job"
PERSONAL_TOKEN = "token-of-a-person"
ACTIONS_BOT = {"login": "github-actions[bot]", "type": "Bot"}
PERSON = {"login": "release-account", "type": "User"}
NOT_FOUND = (404, {"message": "Not Found"})
FORBIDDEN = (403, {"message": "Resource not accessible by integration"})


class GitHub:
    def __init__(self):
        self.url = None
        self.base = {}  # the files on main, by path
        self.edits = []  # the pull request's list of files
        self.comments = []
        self.read_only = False
        self.longest_comment = 65_536
        self.requests = []
        self._faults = []
        self._ids = itertools.count(100)

    def add_comment(self, body, user):
        self.comments.append({"id": next(self._ids), "body": body, "user": user})

    def fail(self, request, status, body=None, headers=None, *, times=1, after_acting=False):
        """Answer the next requests that match the pattern `request` with an error."""
        answer = (status, body or {"message": "Trouble"}, headers or {})
        self._faults += [(request, answer, after_acting)] * times

    def answer(self, method, path, query, token, fields):
        request = f"{method} {path}"
        self.requests.append(request)
        for fault in self._faults:
            if re.search(fault[0], request):
                self._faults.remove(fault)
                if fault[2]:
                    self._act(request, query, token, fields)
                return fault[1]
        return self._act(request, query, token, fields)

    def _act(self, request, query, token, fields):
        user = {TOKEN: ACTIONS_BOT, PERSONAL_TOKEN: PERSON}.get(token)
        if user is None:
            return 401, {"message": "Bad credentials"}
        request = request.replace(f" /repos/{REPOSITORY}/", " ")
        if request == "GET /user":
            return (200, user) if user == PERSON else FORBIDDEN
        if request.startswith("GET contents") and query.get("ref") == "refs/heads/main":
            return self._contents(request.partition("/")[2])
        if request == f"GET pulls/{PULL}/files":
            return self._page(self.edits, query)
        if request == f"GET issues/{PULL}/comments":
            return self._page(self.comments, query)
        if request.startswith("GET"):
            return NOT_FOUND
        return FORBIDDEN if self.read_only else self._write(request, user, fields["body"])

    def _contents(self, path):
        if path in self.base:
            content = base64.encodebytes(self.base[path].encode()).decode()
            return 200, {"type": "file", "encoding": "base64", "content": content}
        inside = [{"path": name} for name in self.base if name.startswith(f"{path}/")]
        return (200, inside) if inside or not path else NOT_FOUND

    def _page(self, items, query):
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        more = {"Link": f'<{self.url}/?page={page + 1}>; rel="next"'}
        return 200, items[size * (page - 1) : size * page], more if len(items) > size * page else {}

    def _write(self, request, user, body):
        if len(body) > self.longest_comment:
            return 422, {"message": "Validation Failed"}
        if request == f"POST issues/{PULL}/comments":
            self.add_comment(body, user)
            return 201, self.comments[-1]
        for comment in self.comments:  # as on GitHub, write access may edit anyone's comment
            if request == f"PATCH issues/comments/{comment['id']}":
                comment["body"] = body
                return 200, comment
        return NOT_FOUND


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        address = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body, *headers = self.server.github.answer(
            self.command,
            unquote(address.path),
            dict(parse_qsl(address.query)),
            self.headers.get("Authorization", "").removeprefix("Bearer "),
            json.loads(sent or "{}"),
        )
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(*headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = _serve

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.github = GitHub()
        server.github.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.github
        finally:
            server.shutdown()
