"""An evaluation from its folder to its report: one run, or the full method beside each ablation."""

from contextlib import ExitStack
from pathlib import Path
from typing import get_args

from pagehound.evaluation.dataset import DOCUMENTS, read_cases
from pagehound.evaluation.report import Report, report
from pagehound.evaluation.rows import Rows
from pagehound.evaluation.runner import Runner
from pagehound.evaluation.setup import Setup
from pagehound.local import Progress
from pagehound_core.errors import InputError
from pagehound_core.settings import Settings
from pagehound_core.state import Part

# A served model answers many requests at once. Without one, the work is all on this machine's cores.
_AT_ONCE_WITH_A_MODEL, _AT_ONCE_WITHOUT = 8, 2


class Evaluation:
    def __init__(
        self,
        folder: Path,
        settings: Settings,
        *,
        judged: bool = False,
        at_once: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._cases = read_cases(folder)
        self._documents = folder / DOCUMENTS
        if not self._documents.is_dir():
            raise InputError("bad_set", f"{self._documents} is not a folder. It must hold the questions' files.")
        self._settings = settings
        self._at_once = at_once or (_AT_ONCE_WITH_A_MODEL if settings.uses_model() else _AT_ONCE_WITHOUT)
        self._progress = progress or (lambda line: None)
        self._judge = None
        if judged:
            from pagehound.evaluation.judge import Judge, JudgeSettings

            self._judge = Judge(settings, JudgeSettings.load())

    async def run(self, setup: Setup, out: Path | None = None) -> Report:
        with Rows.kept_in(out, setup) as rows:
            return await self._complete(rows)

    async def compare(self, out: Path, parts: tuple[str, ...] = (), seed: int = 0) -> dict[str, Report]:
        """The full method, the method without each of the parts (or of all), and the baseline."""
        setups = {"full": Setup.of(self._settings, "loop", seed=seed)}
        for part in parts or get_args(Part):
            setups[f"without-{part}"] = Setup.of(self._settings, "loop", (part,), seed)
        setups["baseline"] = Setup.of(self._settings, "baseline", seed=seed)
        with ExitStack() as files:
            # All are opened first, so that a file from another run is refused now and not hours in.
            runs = {name: files.enter_context(Rows.kept_in(out / f"{name}.jsonl", setups[name])) for name in setups}
            reports = {}
            for name, rows in runs.items():
                self._progress(f"Run: {name}")
                reports[name] = await self._complete(rows, None if name == "full" else runs["full"])
            return reports

    async def _complete(self, rows: Rows, full: Rows | None = None) -> Report:
        questions = [case.question for case in self._cases]
        await Runner(self._documents, rows, self._settings, self._progress).run(questions, self._at_once)
        if self._judge:
            self._progress(f"Asking the judge, {self._judge.name}")
            await self._judge.run(self._cases, rows, self._at_once)
        rows.by_id = {question.id: rows.by_id[question.id] for question in questions} | rows.by_id
        return report(self._cases, rows, self._judge.name if self._judge else None, full)
