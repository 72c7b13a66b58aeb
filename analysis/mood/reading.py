"""Weighs the words of a text: negation, degree, contrast, sarcasm, and pairs of a subject and a direction."""

from dataclasses import dataclass, field

from analysis.mood.lexicon import PAUSE, Roles, find

# The most characters between two words that act on each other.
_MODIFIER_REACH = 3
_OBJECT_REACH = 4
_SUBJECT_REACH = 12
_LONGEST_CHAIN = 8
_WEIGHTED = ("mood", "direction", "undoing", "failure")


@dataclass(slots=True)
class _Term:
    """A word or pair. It counts `weight` times `factor`, which holds its negation and degree."""

    words: str
    end: int
    roles: Roles
    weight: float
    factor: float = 1


@dataclass(slots=True)
class _Clause:
    terms: list[_Term] = field(default_factory=list)
    scale: float = 1
    praise: float = 1
    """Sarcasm's factor for what would be good news."""
    modifiers: list[_Term] = field(default_factory=list)
    subject: _Term | None = None

    def add(self, word: str, start: int, end: int, roles: Roles) -> None:
        if self.modifiers and start - self.modifiers[-1].end > _MODIFIER_REACH:
            self.modifiers = []
        if factor := roles.get("negation") or roles.get("degree"):
            # Only the nearest two count, so that a run of them cannot grow without bound.
            self.modifiers = [*self.modifiers[-1:], _Term(word, end, roles, 0, factor)]
            return
        if "denial" in roles:
            if self.terms and start - (last := self.terms[-1]).end <= 1 and last.roles:
                _join(last, _Term(word, end, roles, 0, roles["denial"]), last.weight)
            return
        term = _Term(word, end, roles, next((roles[role] for role in _WEIGHTED if role in roles), 0))
        while self.modifiers:
            modifier = self.modifiers.pop()
            term.words, term.factor = modifier.words + term.words, modifier.factor * term.factor
        if not self._pair(term, start):
            self.terms.append(term)
            if "subject" in roles:
                self.subject = term

    def _pair(self, term: _Term, start: int) -> bool:
        """Join the term to an earlier one, if the two make a pair."""
        if self.subject and _direction(term) and start - self.subject.end <= _SUBJECT_REACH:
            _join(self.subject, term, self.subject.roles["subject"] * _direction(term))
            self.subject = None
            return True
        if not self.terms or start - (last := self.terms[-1]).end > _OBJECT_REACH:
            return False
        if "subject" in term.roles and _direction(last) and start == last.end:
            _join(last, term, term.roles["subject"] * _direction(last))
        elif "failure" in last.roles and term.weight > 0:
            _join(last, term, last.weight)
        elif "undoing" in last.roles and "mood" in term.roles:
            # It goes on undoing: 解除质押平仓风险 is one relief.
            undoing = last.roles
            _join(last, term, _undone(term))
            last.roles = undoing if term.weight < 0 and len(last.words) < _LONGEST_CHAIN else {}
        elif "undoing" in term.roles and "mood" in last.roles:
            _join(last, term, _undone(last))
        else:
            return False
        return True

    def weights(self) -> list[tuple[str, float]]:
        weights = ((term.words, term.weight * term.factor * self.scale) for term in self.terms if term.weight)
        return [(words, weight * self.praise if weight > 0 else weight) for words, weight in weights]


def _direction(term: _Term) -> float:
    return term.roles.get("direction") or term.roles.get("change", 0)


def _undone(term: _Term) -> float:
    """A good thing called off is bad news; a bad thing ended is only a relief."""
    return -2 if term.weight > 0 else 1


def _join(first: _Term, second: _Term, weight: float) -> None:
    first.words += second.words
    first.factor *= second.factor
    first.end, first.roles, first.weight = second.end, {}, weight


def weigh(text: str) -> list[tuple[str, float]]:
    """The words and pairs that carry a text's mood, in order, each with its weight."""
    text = text.lower()
    clauses = [_Clause()]
    turn, faded = 0, 1.0
    for start, end, roles in find(text):
        if roles is PAUSE:
            clauses.append(_Clause())
        elif "contrast" in roles:
            turn, faded = len(clauses), roles["contrast"]
            clauses.append(_Clause())
        elif "concession" in roles:
            clauses.append(_Clause(scale=roles["concession"]))
        elif "sarcasm" in roles:
            clauses.append(_Clause(praise=roles["sarcasm"]))
        elif "neutral" not in roles:
            clauses[-1].add(text[start:end], start, end, roles)
    for clause in clauses[:turn]:
        clause.scale = faded
    return [weighted for clause in clauses if clause.terms for weighted in clause.weights()]
