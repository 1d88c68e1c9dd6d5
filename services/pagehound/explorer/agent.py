"""The explorer as a ReAct agent."""

from pydantic_ai import (
    Agent,
    ModelMessage,
    ModelResponse,
    ModelRetry,
    NativeOutput,
    RunContext,
    ToolOutput,
    UsageLimits,
    capture_run_messages,
)
from pydantic_ai.exceptions import UnexpectedModelBehavior, UsageLimitExceeded

from pagehound.explorer.desk import Desk
from pagehound.explorer.opening import opening
from pagehound.explorer.report import Report, check_report
from pagehound.explorer.tools import all_tools
from pagehound_core.context import StepContext
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.llm.failures import ContextOverflowError, ImageLimitError
from pagehound_core.llm.meter import BudgetSpentError
from pagehound_core.llm.models import Models
from pagehound_core.llm.prompting import instructions
from pagehound_core.llm.repair import repair_request, run_typed
from pagehound_core.state import CALLS_IN_A_ROUND, Allowance, Exploration, QuestionState

_TURNS = 6
_SHRINKS = 4
_NO_PICTURES = "The model endpoint takes no images, so charts and pictures were not looked at."

_explorer: Agent[Desk, Report | str] = Agent(
    name="explorer",
    deps_type=Desk,
    instructions=instructions(__package__),
    tools=all_tools(),
    output_type=[ToolOutput(Report, name="report", strict=True), str],
    retries=2,
)
# For a model that ran out of turns, went round in circles or answered in prose.
_reporter: Agent[Desk, Report] = Agent(
    name="explorer",
    deps_type=Desk,
    instructions=instructions(__package__),
    output_type=NativeOutput(Report, strict=True),
    retries=2,
)


async def explore(state: QuestionState, context: StepContext, models: Models) -> tuple[QuestionState, Exploration]:
    allowance = state.allowance or models.full_allowance
    shrinks = 0
    while True:
        desk = Desk(context.corpus, allowance, context.announce)
        try:
            report = await _report(state, desk, models)
            break
        except (ContextOverflowError, ImageLimitError) as refusal:
            if (shrinks := shrinks + 1) > _SHRINKS:
                raise
            # Starting again with less keeps the record of what was shown exact, which trimming would not.
            allowance = _smaller(desk, refusal)
    findings, gaps = check_report(report, desk)
    exploration = Exploration(
        actions=desk.actions,
        queries=desk.queries,
        findings=findings + desk.tallies,
        gaps=gaps,
        notes=report.notes[:1500],
        seen=sorted({*desk.read, *(PageRef(item.document, item.page) for item in findings if item.page)}),
    )
    blind = allowance.images == 0 < models.full_allowance.images
    warnings = list(dict.fromkeys(state.warnings + [_NO_PICTURES] * blind))
    return state.but(allowance=allowance, warnings=warnings), exploration


def _smaller(desk: Desk, refusal: ContextOverflowError | ImageLimitError) -> Allowance:
    shown = desk.pictures_sent
    if isinstance(refusal, ImageLimitError):
        images = refusal.limit if refusal.limit is not None and refusal.limit < shown else shown // 2
        return Allowance(images=images, characters=desk.allowance.characters)
    characters = max(min(desk.allowance.characters // 2, desk.characters_shown), 2000)
    return Allowance(images=min(desk.allowance.images, max(shown // 2, 1)), characters=characters)


async def _report(state: QuestionState, desk: Desk, models: Models) -> Report:
    message = await opening(state, desk)
    with capture_run_messages() as history:
        try:
            model = await models.of("explorer", state, calls_reserved=CALLS_IN_A_ROUND)
            limits = UsageLimits(request_limit=_TURNS)
            run = await _explorer.run(message, model=model, deps=desk, usage_limits=limits)
            if isinstance(run.output, Report):
                return run.output
        except (UsageLimitExceeded, UnexpectedModelBehavior, BudgetSpentError):
            pass
    # A repair is offered only if the calls that follow it are still within the budget.
    desk.repair_offered |= models.meter.usage.model_calls + CALLS_IN_A_ROUND >= state.budget.model_calls
    closing = await run_typed(
        _reporter,
        "Stop exploring. Give your report now, from what you have seen.",
        message_history=_without_unanswered_calls(history),
        model=await models.of("explorer", state),
        deps=desk,
    )
    return closing.output


def _without_unanswered_calls(history: list[ModelMessage]) -> list[ModelMessage]:
    last = history[-1]
    return history[:-1] if isinstance(last, ModelResponse) and last.tool_calls else history


def _offer_one_repair(context: RunContext[Desk], output: Report | str) -> Report | str:
    desk = context.deps
    if isinstance(output, Report) and not desk.repair_offered and (faults := check_report(output, desk)[1]):
        desk.repair_offered = True
        raise ModelRetry(repair_request(faults))
    return output


_explorer.output_validator(_offer_one_repair)
_reporter.output_validator(_offer_one_repair)  # type: ignore[arg-type]
