"""Appends OpenAI-style messages to a Banyan bundle as an agent and its sub-agents produce them."""
import json, time, uuid


class Bundle:
    def __init__(self, path):
        self.file = open(path, "w", encoding="utf-8", buffering=1)
        self.file.write(json.dumps({"banyan_bundle": 1, "session": str(uuid.uuid4())}) + "\n")

    def write(self, type, **fields):
        self.file.write(json.dumps({"type": type, "time": int(time.time() * 1000), **fields}) + "\n")

    def log(self, agent, message, **fields):
        """agent is the id of the call that started it, or None. fields may hold model, usage and flags."""
        kind = {"system": "system", "user": "prompt", "assistant": "reply", "tool": "result"}[message["role"]]
        text = message.get("content") or ""
        if not isinstance(text, str):
            text = "\n".join(part.get("text", "") for part in text)
        if text or kind != "reply":
            self.write(kind, agent=agent, text=text, call_id=message.get("tool_call_id"), **fields)
            fields = {}  # usage counts once
        for call in message.get("tool_calls") or []:
            name, args = call["function"]["name"], json.loads(call["function"]["arguments"])
            if name == "task":
                fields.update(tool="delegate", title=args["description"], text=args["prompt"])
                self.write("agent", id=call["id"], call_id=call["id"], description=args["description"])
            else:
                fields.update(input=args)
            self.write("call", agent=agent, name=name, call_id=call["id"], **fields)
            fields = {}
