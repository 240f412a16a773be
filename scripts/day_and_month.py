#!/usr/bin/env python3
"""Solve the day-and-month dialogue of Levin et al. 2000, and find where directive prompts begin to pay."""

import argparse
from calendar import monthrange
from enum import StrEnum
from typing import NamedTuple

from sds.training.value_iteration import Effect, Mdp, value_iteration


class Form(NamedTuple):
    day: int | None = None
    month: int | None = None
    submitted: bool = False


class Action(StrEnum):
    SUBMIT = "submit"
    ASK_BOTH = "ask for the date"
    ASK_DAY = "ask for the day"
    ASK_MONTH = "ask for the month"


class Costs(NamedTuple):
    interaction: float = 1.0
    error: float = 5.0
    missing: float = 10.0


START, END = Form(), Form(submitted=True)
DATES = [Form(day, month) for month in range(1, 13) for day in range(1, monthrange(2000, month)[1] + 1)]


def day_and_month(open_errors: float, directive_errors: float, costs: Costs) -> Mdp[Form, Action]:
    """Error rates are per value. No state shows an error, so a question pays its expected cost."""

    def ask(errors: float, answers: list[Form]) -> Effect[Form]:
        chances = dict.fromkeys(answers, 1 / len(set(answers)))
        return Effect(-costs.interaction - costs.error * errors, chances)

    def actions(form: Form) -> dict[Action, Effect[Form]]:
        missing = (form.day is None) + (form.month is None)
        days = [Form(date.day, form.month) for date in DATES if form.month in (None, date.month)]
        months = [Form(form.day, date.month) for date in DATES if form.day in (None, date.day)]
        return {
            Action.SUBMIT: Effect(-costs.interaction - costs.missing * missing, {END: 1.0}),
            Action.ASK_BOTH: both,
            Action.ASK_DAY: ask(directive_errors, days),
            Action.ASK_MONTH: ask(directive_errors, months),
        }

    both = ask(2 * open_errors, DATES)
    halves = [Form(day=day) for day in range(1, 32)] + [Form(month=month) for month in range(1, 13)]
    return {END: {}} | {form: actions(form) for form in (START, *halves, *DATES)}


def opening(mdp: Mdp[Form, Action]) -> tuple[Action, float]:
    """The best first action, and the expected cost of the dialogue."""
    q = value_iteration(mdp)[START]
    best = max(q, key=q.__getitem__)
    return best, -q[best]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    costs, directive_errors = Costs(), 0.05
    print(f"{costs}, and p2 = {directive_errors}.")
    print(f"Directive prompts should win where p1 - p2 > {costs.interaction / (2 * costs.error):g}.")
    print("p1 - p2  states   cost  first action")
    for gap in (0.0, 0.05, 0.099, 0.101, 0.15, 0.3):
        mdp = day_and_month(directive_errors + gap, directive_errors, costs)
        action, cost = opening(mdp)
        print(f"{gap:7.3f}  {len(mdp):6}  {cost:5.2f}  {action}")


if __name__ == "__main__":
    main()
