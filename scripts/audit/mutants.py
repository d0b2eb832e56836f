"""Every small change to a function's source: one operator, number, name or statement at a time."""

import ast
import copy
import warnings

_SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_MIXED_UP = [
    {"min", "max", "sum"},
    {"any", "all"},
    {"round", "int"},
    {"q", "r", "s"},
    {"lcm", "gcd"},
    {"keys", "values"},
    {"pop", "popleft"},
    {"append", "extend"},
]


def built(source, names):
    """The function that some source defines, without its decorators."""
    tree, scope = ast.parse(source), dict(names)
    tree.body[0].decorator_list = []
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec(compile(tree, "<attempt>", "exec"), scope)
    return scope[tree.body[0].name]


def mutated(source, names):
    """Each mutant, as its source and a function."""
    return [(mutant, built(mutant, names)) for mutant in mutants(source)]


def mutants(source):
    """The sources that differ by one change from this one, which is a single function."""
    tree = ast.parse(source).body[0]
    tree.decorator_list, tree.returns = [], None
    variables = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)} | {
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    found = {ast.unparse(tree): None}
    for holder, key, node in list(places(tree)):
        for other in changes(node, sorted(variables)):
            put(holder, key, other)
            found[ast.unparse(ast.fix_missing_locations(tree))] = None
        put(holder, key, node)
    return list(found)[1:]


def places(tree):
    for parent in ast.walk(tree):
        for field, child in ast.iter_fields(parent):
            if field == "annotation":
                continue
            if isinstance(child, list):
                yield from ((child, i, node) for i, node in enumerate(child))
                if field == "body":
                    yield parent, field, child
            else:
                yield parent, field, child


def put(holder, key, node):
    if isinstance(holder, list):
        holder[key] = node
    else:
        setattr(holder, key, node)


def _with(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _confused_with(name):
    return sorted(other for group in _MIXED_UP if name in group for other in group - {name})


def changes(node, variables):
    yield from (kind() for kind in _SWAPS.get(type(node), []))
    match node:
        case list():
            yield from _misindented(node)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (_number(value + change) for change in (1, -1))
        case ast.Name(id=name, ctx=ast.Load()):
            others = variables if name in variables else _confused_with(name)
            yield from (_with(node, id=other) for other in others)
        case ast.Attribute():
            yield from (_with(node, attr=other) for other in _confused_with(node.attr))
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right, _with(node, left=node.right, right=node.left))
        case ast.BoolOp():
            yield from node.values
        case ast.Call(args=[only]) if not isinstance(only, ast.Starred):
            yield only
        case ast.Call(args=[first, second, *rest]):
            yield _with(node, args=[second, first, *rest])
            yield from (_with(node, args=fewer) for fewer in _one_fewer(node.args))
        case ast.Tuple(ctx=ast.Load()) | ast.List(ctx=ast.Load()):
            yield _with(node, elts=node.elts[::-1])
            yield from (_with(node, elts=fewer) for fewer in _one_fewer(node.elts))
        case ast.Slice():
            yield from (_with(node, lower=None), _with(node, upper=None))
        case ast.If() | ast.IfExp():
            yield from (_with(node, test=ast.Constant(value)) for value in (True, False))
        case ast.For() | ast.comprehension():
            if isinstance(node, ast.comprehension):
                yield _with(node, ifs=[])
            for part in "[1:]", "[:-1]", "[:1]":
                items = ast.parse(f"list({ast.unparse(node.iter)}){part}", mode="eval").body
                yield _with(node, iter=items)
        case ast.Continue():
            yield ast.Break()
        case ast.AugAssign(target=ast.Name(id=name)):
            yield ast.Assign([ast.Name(name, ast.Store())], node.value)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return | ast.Continue):
        yield ast.Pass()


def _misindented(body):
    """A statement moved into the block above it, or out of the end of its own."""
    for i, block in enumerate(body):
        if isinstance(block, ast.For | ast.While | ast.If):
            before, after = body[:i], body[i + 1 :]
            if after:
                yield [*before, _with(block, body=[*block.body, after[0]]), *after[1:]]
            if len(block.body) > 1:
                yield [*before, _with(block, body=block.body[:-1]), block.body[-1], *after]


def _number(value):
    return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if value < 0 else ast.Constant(value)


def _one_fewer(items):
    return [items[:i] + items[i + 1 :] for i in range(len(items))]
