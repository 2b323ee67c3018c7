"""A call, with the values that it is given."""

from dataclasses import dataclass
from functools import cached_property

from reprocheck.clinical.syntax import callee_of, is_called
from reprocheck.clinical.values import FrameValue
from reprocheck.repo import ir


@dataclass(frozen=True)
class Arguments:
    """`values` has one value for each of the call's arguments. Only a method has a `receiver`."""

    call: ir.Call
    receiver: FrameValue | None
    values: list[FrameValue]

    @cached_property
    def name(self) -> str:
        return callee_of(self.call)

    def calls(self, cue: str) -> bool:
        return is_called(cue, self.name)

    @cached_property
    def plain(self) -> list[FrameValue]:
        pairs = zip(self.call.arguments, self.values, strict=True)
        return [value for item, value in pairs if not isinstance(item, ir.Keyword)]

    @cached_property
    def named(self) -> dict[str, FrameValue]:
        pairs = zip(self.call.arguments, self.values, strict=True)
        return {item.name: value for item, value in pairs if isinstance(item, ir.Keyword)}

    def value_of(self, argument: ir.Expression) -> FrameValue:
        pairs = zip(self.call.arguments, self.values, strict=True)
        return next(v for item, v in pairs if argument is (item.value if isinstance(item, ir.Keyword) else item))

    @cached_property
    def subject(self) -> FrameValue:
        """What the call works on. A receiver of which nothing is known may be a library, such as `pd`."""
        if "data" in self.named:
            return self.named["data"]
        return (
            self.receiver if self.receiver and self.receiver != FrameValue() else next(iter(self.values), FrameValue())
        )
