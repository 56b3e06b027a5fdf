"""A toy agent loop with nested tasks and a scripted model. Usage: python3 agent.py OUT.jsonl"""
import json, sys

from bundle import Bundle


def task(id, description, prompt):
    arguments = json.dumps({"description": description, "prompt": prompt})
    return {"role": "assistant", "tool_calls": [{"id": id, "function": {"name": "task", "arguments": arguments}}]}


def say(text):
    return {"role": "assistant", "content": text}


SCRIPT = {
    "Price the harvest.": [task("call_1", "Weigh the apples", "Weigh them."), say("About 120 euros.")],
    "Weigh them.": [
        task("call_2", "Count the crates", "Count them."),
        task("call_3", "Check the scales", "Check them."),
        say("40 kg, on unchecked scales."),
    ],
    "Count them.": [say("Four crates.")],
}


def complete(history):
    """Stands in for a chat completion: returns the next message and its usage."""
    replies = SCRIPT.get(history[0]["content"])
    if replies is None:
        raise ConnectionError("The model did not answer.")
    return replies[sum(m["role"] == "assistant" for m in history)], {"input": 1000 * len(history), "output": 50}


def run(bundle, agent, prompt):
    history = []

    def add(message, **fields):
        history.append(message)
        bundle.log(agent, message, **fields)

    add({"role": "user", "content": prompt})
    while True:
        message, usage = complete(history)
        add(message, model="claude-haiku-4-5", usage=usage)
        if not message.get("tool_calls"):
            return message["content"]
        for call in message["tool_calls"]:
            result = {"role": "tool", "tool_call_id": call["id"]}
            try:
                add({**result, "content": run(bundle, call["id"], json.loads(call["function"]["arguments"])["prompt"])})
            except ConnectionError as error:
                bundle.write("failure", agent=call["id"], text=str(error))
                add({**result, "content": f"tool call failed: {error}"}, flags=["error"])


run(Bundle(sys.argv[1]), None, "Price the harvest.")
