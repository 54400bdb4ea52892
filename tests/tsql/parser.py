"""Microsoft's ScriptDom, in a process of its own so that .NET shares none with Qt."""

import json
import os
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

TOOLS = Path(os.environ.get("WRANGLER_TSQL_TOOLS") or user_cache_path("data-wrangler-tsql"))
LIBRARY = TOOLS / "Microsoft.SqlServer.TransactSql.ScriptDom.dll"


class Parser:
    def __init__(self):
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"WRANGLER_TSQL_TOOLS": str(TOOLS), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"},
        )

    def errors(self, sql):
        print(json.dumps(sql), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def serve():
    import pythonnet

    os.environ["DOTNET_ROOT"] = str(TOOLS / "dotnet" / "lib" / "dotnet")
    pythonnet.load("coreclr")
    import clr

    clr.AddReference(str(LIBRARY))
    from Microsoft.SqlServer.TransactSql.ScriptDom import TSql130Parser
    from System.IO import StringReader

    parser = TSql130Parser(True)  # SQL Server 2016, the oldest that we support
    for line in sys.stdin:
        _, errors = parser.Parse(StringReader(json.loads(line)), None)
        print(json.dumps([error.Message for error in errors]), flush=True)


if __name__ == "__main__":
    serve()
