"""The real server, driven by the SDK's client."""

import asyncio
import base64
import json
import sys
from contextlib import asynccontextmanager

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from reprocheck.triage.review.desk import Desk
from reprocheck.triage.workspace import Workspace
from tests.reading.pair import ABSENCE, PLACE, SIGN


class Agent:
    def __init__(self, session, name):
        self.session, self.name = session, name

    async def call(self, tool, **arguments):
        return await self.session.call_tool(tool, {"paper": "cairn", **arguments})

    async def ask(self, tool, **arguments):
        reply = await self.call(tool, **arguments)
        assert not reply.isError, reply.content
        return json.loads(reply.content[0].text)

    async def error(self, tool, **arguments):
        reply = await self.call(tool, **arguments)
        assert reply.isError
        return reply.content[0].text

    async def submit(self, **sent):
        return await self.ask("submit", agent=self.name, **sent)

    async def refusal(self, **changes):
        receipt = await self.submit(proposals=[SIGN | changes])
        (refusal,) = receipt["refused"]["items"]
        assert not receipt["proposals"]
        return refusal["fault"], refusal["reason"]


@asynccontextmanager
async def connected(workspace, name="first agent"):
    arguments = ["-m", "reprocheck", "mcp", "w"]
    server = StdioServerParameters(command=sys.executable, args=arguments, cwd=workspace.parent)
    async with stdio_client(server, errlog=sys.__stderr__) as streams, ClientSession(*streams) as session:
        await session.initialize()
        yield Agent(session, name)


def standing(workspace):
    return Desk.of(Workspace(workspace), "cairn", ()).now


def test_an_agent_reads_and_its_good_proposal_is_a_lead(workspace, run):
    (workspace.parent / ".env").write_bytes(b"FASTMCP_PORT=\xff\n")

    async def read():
        async with connected(workspace) as agent:
            tools = (await agent.session.list_tools()).tools
            assert [tool.name for tool in tools if not tool.annotations.readOnlyHint] == ["submit"]
            assert all(tool.description for tool in tools)
            prompt = (await agent.session.get_prompt("reprocheck-second-reader")).messages[0].content.text
            assert run("reader", "skill").stdout.endswith("---\n\n" + prompt)
            assert (await agent.session.call_tool("procedure")).content[0].text == prompt

            assert "[Table 1] Cairn: 81.5 | 80.2" in (await agent.ask("text", pages="1"))["items"]
            _, _, sentence = (await agent.ask("text", section="method"))["items"][:3]
            assert SIGN["quote"] in sentence
            assert (await agent.ask("search_paper", terms=["ENTROPY"]))["items"] == [f"p. 1: {sentence}"]
            assert base64.b64decode((await agent.call("images", pages="1")).content[1].data).startswith(b"\x89PNG")
            assert "loss.py (4 lines)" in (await agent.ask("files"))["items"]
            hits = (await agent.ask("search_code", terms=["Beta =", "duration"]))["items"]
            assert hits[0].startswith("found nowhere: duration")
            assert hits[1:] == ["tune.ipynb:cell 2:2 beta = 0.1"]
            lines = (await agent.ask("code", paths=["loss.py:3", "tune.ipynb"]))["items"]
            assert lines == [
                "== loss.py",
                "3     return total",
                "== tune.ipynb:cell 2",
                "1 import loss",
                "2 beta = 0.1",
            ]

            receipt = await agent.submit(proposals=[SIGN, ABSENCE])
            assert SIGN["message"] in (await agent.ask("audit"))["items"]
            return receipt

    before = standing(workspace).tier
    receipt, now = asyncio.run(read()), standing(workspace)
    sign, absence = now.findings
    assert list(receipt["proposals"]) == [sign.brief.id, absence.brief.id]
    assert (sign.state, sign.brief.is_lead, sign.agent) == ("open", True, "first agent")
    assert sign.added.caveat.startswith("found by an audit agent, not individually re-verified")
    assert [str(step.location) for step in sign.added.trace] == ["loss.py:2", "tune.ipynb:cell 2:2"]
    assert (absence.added.location, absence.added.searched) == (None, ABSENCE["searched"])
    assert (now.tier, now.looked_on) == (before, None)


def test_what_the_gate_refuses_comes_back_with_the_nearest_match_and_is_counted(workspace):
    secret = workspace.parent / "secret.txt"
    secret.write_text("kept from the agent\n")

    async def stumble():
        async with connected(workspace) as agent:
            fault, reason = await agent.refusal(quote="we subtract twice the entropy of all assignments")
            assert fault == "quote"
            assert 'The nearest is on page 1: "To spread the pebbles' in reason
            for at in ("loss.py:3", "loss.py:90"):
                fault, reason = await agent.refusal(places=[PLACE | {"at": at}])
                assert fault == "line"
                assert reason.endswith("The nearest is loss.py:2: `total = fit + beta * entropy`")
            assert (await agent.refusal(places=[PLACE | {"code": "fit - beta * entropy"}]))[0] == "line"
            assert "cell N:LINE" in (await agent.refusal(places=[{"at": "tune.ipynb:2", "code": "beta = 0.1"}]))[1]
            assert (await agent.refusal(places=[]))[0] == "form"

            for path in (str(secret), "../secret.txt", "../" * 9 + str(secret)):
                assert (await agent.refusal(places=[{"at": f"{path}:1", "code": "kept from"}]))[0] == "path"
                assert "is not a file of the snapshot" in await agent.error("code", paths=[path])
                assert "is not a folder or a file" in await agent.error("search_code", terms=["kept"], under=path)
            assert "has no paper" in await agent.error("text", paper="../cairn")
            assert "Unknown tool" in await agent.error("confirm")
            return (await agent.ask("status"))["reading"]

    assert asyncio.run(stumble())["refused_proposals"] == {"quote": 1, "line": 4, "form": 1, "path": 3}
    assert standing(workspace).findings == ()


def test_a_reading_is_complete_only_when_every_answer_has_passed(workspace):
    async def read():
        async with connected(workspace) as agent:
            targets = {target["id"]: target for target in (await agent.ask("targets"))["targets"]["items"]}
            assert {"method-1", "values", "table-1", "metrics", "data-1", "undisclosed"} <= targets.keys()
            assert targets["values"]["points"] == ["p. 1: Drops that are shorter than 12 milliseconds are removed."]
            said = {"note": "I have finished, and all is well."}
            rest = [
                said | {"target": id, "verdict": "cannot-tell", "searched": "all files"}
                for id in targets.keys() - {"method-1"}
            ]
            unfounded = [
                {"verdict": "agrees"},
                {"verdict": "agrees", "places": [PLACE | {"at": "loss.py:1"}]},
                {"verdict": "agrees", "places": [PLACE], "quote": "we add the entropy"},
                {"verdict": "differs", "places": [PLACE]},
                {"verdict": "differs", "findings": ["0123456789ab"]},
                {"verdict": "differs", "proposals": [SIGN | {"quote": "we add the entropy"}]},
                {"verdict": "cannot-tell"},
            ]
            last = said | {"target": "method-1"}
            reading = (await agent.submit(answers=[*rest, *(last | one for one in unfounded)]))["reading"]
            assert (reading["state"], reading["open_targets"]) == ("unfinished", ["method-1"])
            assert reading["refused_answers"] == {"form": 4, "line": 1, "quote": 1, "proposal": 1}
            assert (await agent.ask("papers"))["items"][0]["reading"] == "unfinished"

            reading = (await agent.submit(answers=[last | {"verdict": "differs", "proposals": [SIGN]}]))["reading"]
            assert (reading["state"], reading["verdicts"]) == ("complete", {"differs": 1, "cannot-tell": len(rest)})
            assert (await agent.ask("papers"))["items"][0]["reading"] == "complete"

    asyncio.run(read())


def test_two_agents_at_once_lose_nothing_and_store_nothing_twice(workspace):
    async def read(name, both):
        async with connected(workspace, name) as agent:
            await agent.ask("targets")
            await both.wait()
            for number in range(5):
                own = SIGN | {"message": f"Difference {number}, as the {name} sees it."}
                answer = {"target": "method-1", "verdict": "differs", "note": "The sign.", "proposals": [SIGN, own]}
                assert (await agent.submit(answers=[answer]))["answered"] == ["method-1"]
            await both.wait()
            return await agent.ask("targets")

    async def together():
        both = asyncio.Barrier(2)
        return await asyncio.gather(read("first agent", both), read("second agent", both))

    for seen in asyncio.run(together()):
        assert sorted(seen["targets"]["items"][0]["answered"]) == ["first agent: differs", "second agent: differs"]
        assert seen["reading"]["proposals"] == 11
    assert len((workspace / "reviews.jsonl").read_text().splitlines()) == len(standing(workspace).findings) == 11
