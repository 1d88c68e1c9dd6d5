"""Arithmetic on numbers as documents write them. Nothing is ever evaluated as code."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, DecimalException, localcontext

SYNTAX = (
    "+ - * / ^, brackets, round(x, digits), abs, sqrt, sum, mean, min, max and "
    'days("2024-01-31", "2024-03-01"). Numbers may be written as 1,200 or $5 or 12%; (4,625) is negative. '
    "Put a space after each comma between arguments."
)
CONSTANTS = frozenset(
    map(Decimal, "0.5 1 2 3 4 7 12 24 52 60 100 360 365 365.25 366 1000 1000000 1000000000".split())  # noqa: SIM905
)
"""What a calculation may use without a source: units of time, scales and the sizes of small averages."""

_MAX_LENGTH = 2000
_THOUSANDS = re.compile(r"(?<![\d.])\d{1,3}(?:,\d{3})+(?!\d)")
_BRACKETED_NEGATIVE = re.compile(r"(?<![\w)])\(\s*(\d*\.?\d+%?)\s*\)")
_SPACE_IN_CALL = re.compile(r"(?<=[a-z])\s+\(")
_PERCENTAGE = re.compile(r"(\d*\.?\d+)\s*%")
_SYMBOLS = str.maketrans({"×": "*", "÷": "/", "−": "-", "–": "-", "^": "**"} | dict.fromkeys("$€£¥", ""))
_OPERATORS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_OF_ONE: dict[str, Callable[[Decimal], Decimal]] = {
    "abs": abs,
    "sqrt": Decimal.sqrt,
    "percent": lambda value: value / 100,
}
_OF_SEVERAL: dict[str, Callable[[list[Decimal]], Decimal]] = {
    "sum": lambda values: sum(values, Decimal(0)),
    "mean": lambda values: sum(values, Decimal(0)) / len(values),
    "min": min,
    "max": max,
}


class CalculationError(ValueError):
    pass


@dataclass
class Calculation:
    value: Decimal = Decimal(0)
    operands: list[Decimal] = field(default_factory=list)
    dates: list[date] = field(default_factory=list)

    @property
    def result(self) -> str:
        with localcontext(prec=15):
            return f"{self.value.normalize() + 0:f}"


def calculate(expression: str) -> Calculation:
    if len(expression) > _MAX_LENGTH:
        raise CalculationError(f"the expression is longer than {_MAX_LENGTH} characters")
    source = _THOUSANDS.sub(lambda found: found.group().replace(",", ""), expression.translate(_SYMBOLS))
    source = _SPACE_IN_CALL.sub("(", source)
    source = _PERCENTAGE.sub(r"percent(\1)", _BRACKETED_NEGATIVE.sub(r"(-\1)", source))
    source = " ".join(source.split())
    calculation = Calculation()
    try:
        with localcontext(prec=34, Emax=100, Emin=-100):
            calculation.value = +_evaluate(ast.parse(source, mode="eval").body, source, calculation)
    except CalculationError:
        raise
    except ZeroDivisionError:
        raise CalculationError("it divides by zero") from None
    except DecimalException:
        raise CalculationError("the result is undefined or too large") from None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise CalculationError(f"it could not be read. Use {SYNTAX}") from None
    if not calculation.value.is_finite():
        raise CalculationError("it divides by zero")
    return calculation


def _evaluate(node: ast.expr, source: str, used: Calculation) -> Decimal:
    def value(child: ast.expr) -> Decimal:
        return _evaluate(child, source, used)

    match node:
        case ast.Constant(value=literal) if type(literal) in (int, float):
            # The plus applies the limits on size.
            used.operands.append(+Decimal(ast.get_source_segment(source, node) or ""))
            return used.operands[-1]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -value(operand) if isinstance(sign, ast.USub) else value(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](value(left), value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            match name, arguments:
                case "round", [number]:
                    return value(number).quantize(Decimal(1), ROUND_HALF_UP)
                case "round", [number, digits]:
                    places = _evaluate(digits, source, Calculation())
                    return value(number).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
                case "days", [ast.Constant(value=str(first)), ast.Constant(value=str(last))]:
                    used.dates += [date.fromisoformat(first), date.fromisoformat(last)]
                    return Decimal((used.dates[-1] - used.dates[-2]).days)
                case _, [number] if name in _OF_ONE:
                    return _OF_ONE[name](value(number))
                # With one argument, sum(100,200) would be read as 100,200.
                case _, [_, _, *_] if name in _OF_SEVERAL:
                    return _OF_SEVERAL[name]([value(argument) for argument in arguments])
    raise ValueError
