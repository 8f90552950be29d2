import ast, itertools, json, os, warnings

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)
SET_UP = ("sys", "random", "logging", "warnings")  # a call into these does nothing by itself


def own_nodes(node):
    """Yields the nodes below one, but for those in the bodies of functions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, FUNCTIONS):
            yield from own_nodes(child)


def first_name(node):
    """Gives a for a.b.c()."""
    while isinstance(node, (ast.Attribute, ast.Call)):
        node = node.value if isinstance(node, ast.Attribute) else node.func
    return getattr(node, "id", None)


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module + "." if node.module else "")
            yield from (module + alias.name for alias in node.names)


def answers(function):
    return isinstance(function, ast.Lambda) or any(
        isinstance(node, (ast.Yield, ast.YieldFrom)) or isinstance(node, ast.Return) and node.value
        for node in own_nodes(function)
    )


def described(name, function, holders):
    arguments = function.args
    positional = len(getattr(arguments, "posonlyargs", [])) + len(arguments.args)
    if holders and "staticmethod" not in map(first_name, getattr(function, "decorator_list", [])):
        positional -= 1
    required = max(positional - len(arguments.defaults), min(1, positional), 0)
    return {"Name": name, "Holders": holders, "Params": required, "NoAnswer": not answers(function)}


def functions(parent, holders):
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield described(node.name, node, holders)
        elif isinstance(node, ast.ClassDef):
            yield from functions(node, holders + [node.name])
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            if isinstance(node.value, ast.Lambda):
                yield described(node.targets[0].id, node.value, holders)
            elif isinstance(node.value, (ast.Call, ast.Name, ast.Attribute)):
                yield {"Name": node.targets[0].id, "Holders": holders, "Params": -1}
        elif isinstance(node, (ast.If, ast.Try, ast.ExceptHandler)):
            yield from functions(node, holders)


def runs(node, own_functions):
    """Tells whether a statement at the top of a file does more than define something."""
    if isinstance(node, FUNCTIONS + (ast.ClassDef, ast.Import, ast.ImportFrom, ast.Pass)):
        return False
    calls = [child.func for child in own_nodes(node) if isinstance(child, ast.Call)]
    if isinstance(node, ASSIGNMENTS):
        names = {getattr(call, "attr", None) or getattr(call, "id", None) for call in calls}
        return bool(names & (own_functions | {"input", "print"}))
    if isinstance(node, ast.Expr):
        return bool(calls) and first_name(node.value) not in SET_UP
    return bool(calls)


def imports_by_line(source):
    for line in source.splitlines():
        try:
            yield from imports(ast.parse(line.strip()))
        except Exception:
            pass


def outline(source):
    try:
        tree = ast.parse(source)
        defined = list(functions(tree, []))
        names = {function["Name"] for function in defined if function["Params"] >= 0}
        return {
            "Functions": defined,
            "Imports": list(imports(tree)),
            "Runs": any(runs(node, names) for node in tree.body),
            "HasTests": any(name.startswith("test_") for name in names),
        }
    except Exception:  # the build reports it
        return {"Broken": True, "Imports": list(imports_by_line(source))}


def sources():
    for name in itertools.takewhile(os.path.exists, map(str, itertools.count())):
        with open(name, "rb") as file:
            yield file.read()


warnings.simplefilter("ignore")
print(json.dumps([outline(source) for source in sources()]))
