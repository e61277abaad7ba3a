ANSWERS = {
    "logic-clauses": [
        """
def is_true(clauses, model):
    for clause in clauses:
        denied = {literal[1:] for literal in clause if literal[0] == "-"}
        if denied <= model and not model.intersection(clause):
            return False
    return True
""",
        ("all(any(", "all(all(", "One true literal is enough"),
        ("all(any(", "any(any(", "all the clauses must be true"),
        ("negate(literal) not in model", "literal in model", "A literal with -"),
    ],
    "logic-percepts": [
        """
def percept_clauses(cell, breeze, stench, size):
    def says(symbol, sensed):
        around = {symbol(near) for near in neighbours(cell, size)}
        absent = [(negate(each),) for each in {symbol(cell)} | (set() if sensed else around)]
        return absent + [around | {symbol(cell)}] * sensed

    return says(wumpus, stench) + says(pit, breeze)

def one_wumpus(size):
    cells = all_cells(size)
    yield {wumpus(cell) for cell in cells}
    yield from ({"-" + wumpus(a), "-" + wumpus(b)} for a in cells for b in cells if a != b)
""",
        ("clauses.append(around)", "clauses += [[each] for each in around]", "say too much"),
        ("[[negate(each)] for each in around]", "[[negate(each) for each in around]]", "no neighbour at all"),
        ("[symbols] + ", "", "at least one wumpus"),
    ],
    "logic-ask": [
        """
def tell(kb, clauses):
    for clause in clauses:
        if clause not in kb:
            kb.insert(0, tuple(clause))

def ask(kb, literal, solver):
    rest = [[each for each in clause if each != literal] for clause in kb if negate(literal) not in clause]
    return solver(rest) is False
""",
        ("kb.extend(clauses)", "kb = kb + clauses", "the list kb itself"),
        ("not solver(kb + [[negate(literal)]])", "solver(kb + [[literal]])", "true in every model"),
        (
            "return not solver(kb + [[negate(literal)]])",
            "tell(kb, [[negate(literal)]])\n    return not solver(kb)",
            "ask changed kb",
        ),
    ],
    "logic-dpll": [
        """
def dpll(clauses):
    stack = [set()]
    while stack:
        chosen = stack.pop()
        false = {negate(literal) for literal in chosen}
        left = sorted((set(clause) - false for clause in clauses if chosen.isdisjoint(clause)), key=len)
        if not left:
            return True
        stack += [chosen | {literal} for literal in sorted(left[0])]
    return False
""",
        (" or dpll(assume(negate(literal)))", "", "also try its opposite"),
        ("min(clauses, key=len)", "[] if [] in clauses else clauses[0]", "Use unit propagation"),
        ("        return False", "        return True", "no literal left is false"),
    ],
    "logic-agent": [
        """
def proved(kb, cell):
    p, w = pit(cell), wumpus(cell)
    opposites = {"pit": [negate(p)], "wumpus": [negate(w)], "safe": [p, w]}
    return [word for word, clause in opposites.items() if not dpll([*kb, clause])]

def choose_cell(kb, frontier):
    return next((cell for cell in frontier[::-1] if not dpll([*kb, [pit(cell), wumpus(cell)]])), None)
""",
        ("ask(kb, negate(pit(cell)), dpll)", "not ask(kb, pit(cell), dpll)", "A pit? Maybe"),
        (" and ask(kb, negate(wumpus(cell)), dpll)", "", "The wumpus? It"),
        ("    return None", "    return frontier[0]", "not a frontier cell that is proved safe"),
    ],
    "logic-odds": [
        """
def pit_chance(memory, cell, size):
    free = set(memory).union(*(neighbours(c, size) for c in memory if "breeze" not in memory[c]))
    needs = [set(neighbours(c, size)) - free for c in memory if "breeze" in memory[c]]

    def chance(needs):
        if not needs or not all(needs):
            return float(not needs)
        one = min(needs[0])
        return 0.2 * chance([n for n in needs if one not in n]) + 0.8 * chance([n - {one} for n in needs])

    return 0.0 if cell in free else 0.2 * chance([n for n in needs if cell not in n]) / chance(needs)
""",
        ("0.2 ** len(pits) * 0.8 ** (len(suspects) - len(pits))", "1", "count every way the same"),
        (" * 0.8 ** (len(suspects) - len(pits))", "", "also needs 0.8"),
        ("with_pit / total", "with_pit", "divide by their total weight"),
    ],
    "logic-risk": [
        """
def step_value(pit_risk, wumpus_risk, win_chance):
    ends = [(pit_risk, -1000), ((1 - pit_risk) * wumpus_risk, -1000)]
    ends.append(((1 - sum(chance for chance, _ in ends)) * win_chance, 1000))
    return sum(chance * points for chance, points in ends)
""",
        (" - (1 - live) * 1000", "", "A death costs"),
        ("live * win_chance", "win_chance", "only if the agent lives"),
        ("(1 - pit_risk) * (1 - wumpus_risk)", "1 - pit_risk - wumpus_risk", "Do not add"),
    ],
    "logic-gambler": [
        """
def when_stuck(risks, cells_left, has_arrow):
    cell = min(sorted(risks), key=lambda cell: risks[cell][0] - risks[cell][1] / 100)
    if risks[cell][0] == 0 and has_arrow:
        return "shoot", cell
""",
        ("values[best] > 0", "values[best] > -600", "risks that do not pay"),
        ("has_arrow and pit_risk == 0", "has_arrow and wumpus_risk == 1", "went home with its arrow"),
        ("has_arrow and pit_risk == 0", "pit_risk == 0 or not has_arrow or wumpus_risk", "only if has_arrow"),
    ],
}
