"""An OpenAI-compatible endpoint on loopback whose replies a test scripts, so the real client is exercised."""

import json
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ROLES = ("explorer", "refiner", "reflector", "captioner", "sweeper", "page ranker")


@dataclass
class Reply:
    message: dict = field(default_factory=dict)
    finish_reason: str = "stop"
    status: int = 200


def says(content, finish_reason="stop"):
    return Reply({"content": content if isinstance(content, str) else json.dumps(content)}, finish_reason)


def calls(*named_arguments):
    tool_calls = [
        {"id": f"call_{n}", "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
        for n, (name, arguments) in enumerate(named_arguments)
    ]
    return Reply({"content": None, "tool_calls": tool_calls}, "tool_calls")


def fails(status, message):
    return Reply({"message": message}, status=status)


def reports(*quotes, **rest):
    """Each quote is a page and its words, with the document's number first where that is not 1."""
    claims = [
        {"document": where[0] if len(where) > 1 else 1, "page": where[-1], "quote": quote, "fact": "As quoted."}
        for *where, quote in quotes
    ]
    return calls(("report", {"quotes": claims, **rest}))


def keeps(*ids, **rest):
    steps = [{"step": "The evidence states it.", "evidence": list(ids)}] if ids else []
    return says({"keep": list(ids), "reasoning": steps, **rest})


def decides(decision, answer=None, *ids, **rest):
    return says({"analysis": "Weighed.", "decision": decision, "answer": answer, "evidence": list(ids), **rest})


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def parts(self):
        contents = [message.get("content") or "" for message in self.body["messages"]]
        return [part for item in contents for part in ([{"text": item}] if isinstance(item, str) else item)]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if "text" in part)

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self.parts if "image_url" in part]

    @property
    def role(self):
        return next((role for role in ROLES if f"You are the {role}." in self.parts[0].get("text", "")), "other")


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024
    daemon_threads = True

    def handle_error(self, request, client_address):
        """Clients that hang up are part of the tests."""


class ScriptedModel:
    """Gives each role its replies in order and repeats the last. A reply may be a function of the request."""

    def __init__(self):
        self.requests = []
        self.replies = defaultdict(list)
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _handler(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def script(self, **replies):
        self.replies.update({role: list(given) for role, given in replies.items()})

    def asked(self, role):
        return [request for request in self.requests if request.role == role]

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            queue = self.replies[request.role] or [fails(400, f"nothing is scripted for the {request.role}")]
            reply = queue.pop(0) if len(queue) > 1 else queue[0]
        return reply(request) if callable(reply) else reply

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()


def _handler(model):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            self.send(200, {"object": "list", "data": [{"id": "scripted", "object": "model"}]})

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = model.reply_to(Request(body, {name.lower(): value for name, value in self.headers.items()}))
            if reply.status != 200:
                return self.send(reply.status, {"error": reply.message})
            message = {"role": "assistant", **reply.message}
            completion = {
                "id": "scripted",
                "object": "chat.completion",
                "created": 1,
                "model": body["model"],
                "choices": [{"index": 0, "finish_reason": reply.finish_reason, "message": message}],
                "usage": {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100},
            }
            return self.send(200, completion)

        def send(self, status, body):
            data = json.dumps(body).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "10")
            self.end_headers()
            self.wfile.write(data)

        def log_message(self, *args):
            pass

    return Handler
