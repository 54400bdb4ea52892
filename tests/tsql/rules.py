"""What SQL Server refuses although ScriptDom parses it, and SQLite runs it."""

import re

from sqlalchemy import BigInteger, BindParameter, Boolean, ColumnClause, Integer, Label, Over, Select
from sqlalchemy.sql import visitors
from sqlalchemy.sql.functions import Function
from sqlalchemy.sql.selectable import ScalarSelect

MOST_PARAMETERS = 2098  # 2,100, less the two that sp_prepexec takes
MOST_ROWS_OF_VALUES = 1000
AGGREGATES = {"avg", "count", "count_big", "max", "min", "sum"}
# Those of SQL Server 2016 that mean the same in SQLite, and the ones that only our SQL Server statements call.
_NAMES = """
    abs cast ceiling charindex coalesce database_principal_id db_name decimal dense_rank exec first_value float
    floor has_perms_by_name json_value key lag last_value lead len lower ltrim nchar nullif numeric nvarchar
    object_id openjson point rank replace round row_number rtrim schema_name sign substring type_id type_name upper
    varbinary varchar
"""
FUNCTIONS = AGGREGATES | set(_NAMES.split())


def text_faults(sql):
    code = re.sub(r"'(?:[^']|'')*'|\[[^\]]*\]|--.*", "''", sql)
    for name in sorted({name.lower() for name in re.findall(r"(\w+)\(", code)} - FUNCTIONS):
        yield f"{name}() is not a function of SQL Server 2016 (if it is, list it in tests/tsql/rules.py)"
    if re.search(r"\b(TRUE|FALSE)\b", code, re.IGNORECASE):
        yield "T-SQL has no TRUE or FALSE"
    if re.search(r"\bMERGE\b", code):
        yield "MERGE does not run on Babelfish"
    if "VALUES" in code and code.count("), (") >= MOST_ROWS_OF_VALUES:
        yield f"VALUES takes {MOST_ROWS_OF_VALUES} rows"


def tree_faults(statement):
    for element in visitors.iterate(statement):
        if isinstance(element, Select):
            yield from _select_faults(element)
        elif isinstance(element, Function):
            yield from _function_faults(element)


def _function_faults(function):
    name, arguments = function.name.lower(), list(function.clauses)
    if name == "round" and len(arguments) < 2:
        yield "round() needs a length"
    if name not in AGGREGATES:
        return
    if len(arguments) > 1:
        yield f"{name}() takes one argument"
    if any(isinstance(inner, ScalarSelect) for inner in visitors.iterate(function)):
        yield f"{name}() cannot aggregate a subquery"
    for column in (argument for argument in arguments if isinstance(argument, ColumnClause)):
        if name != "count" and isinstance(column.type, Boolean):
            yield f"{name}() cannot aggregate a BIT"
        if name == "sum" and isinstance(column.type, Integer) and not isinstance(column.type, BigInteger):
            yield f"the sum of INT {column.name} overflows: cast it to BigInteger"


def _select_faults(select):
    shown = [_bare(column) for column in select.selected_columns]
    grouped = [_bare(clause) for clause in select._group_by_clauses]
    ordered = [_bare(clause) for clause in select._order_by_clauses]
    for clause in grouped:
        if any(isinstance(inner, ScalarSelect) for inner in visitors.iterate(clause)):
            yield "GROUP BY cannot hold a subquery"
        elif any(isinstance(inner, BindParameter) and not inner.literal_execute for inner in visitors.iterate(clause)):
            yield "a parameter in GROUP BY differs from its twin in SELECT: group by a subquery's column"
    if grouped or any(map(_aggregates, shown)):
        for clause in (*shown, *ordered, *select._having_criteria):
            for column in _loose_columns(clause, grouped, select.get_final_froms()):
                yield f"{column} is neither grouped nor aggregated"
    for at, clause in enumerate(ordered):
        if isinstance(clause, ColumnClause) and _among(clause, ordered[:at]):
            yield f"ORDER BY names {clause} twice"
        if isinstance(clause, BindParameter):
            yield "ORDER BY cannot hold a constant"
        if select._distinct and not _among(clause, shown) and not isinstance(getattr(clause, "element", None), str):
            yield f"with DISTINCT, ORDER BY needs {clause} in the SELECT list"


def _bare(clause):
    """Without its label, its brackets, or ASC and DESC."""
    wrapped = isinstance(clause, Label) or clause.__visit_name__ in ("grouping", "label_reference")
    wrapped |= getattr(getattr(clause, "modifier", None), "__name__", "") in ("asc_op", "desc_op")
    return _bare(clause.element) if wrapped and not isinstance(clause, ScalarSelect) else clause


def _among(clause, others):
    return any(clause is other or clause.compare(other) for other in others)


def _is_aggregate(clause):
    return isinstance(clause, Function) and clause.name.lower() in AGGREGATES


def _aggregates(clause):
    if isinstance(clause, ScalarSelect | Select | Over):
        return False
    return _is_aggregate(clause) or any(map(_aggregates, clause.get_children()))


def _loose_columns(clause, grouped, sources):
    if _is_aggregate(clause) or isinstance(clause, ScalarSelect | Select) or _among(clause, grouped):
        return
    if isinstance(clause, ColumnClause):
        if clause.table is not None and any(source.is_derived_from(clause.table) for source in sources):
            yield clause
        return
    for child in clause.get_children():
        yield from _loose_columns(child, grouped, sources)
