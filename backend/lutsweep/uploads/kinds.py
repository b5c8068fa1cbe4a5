"""What a file is, by its name."""

MANIFEST = "lutsweep.toml"

VERILOG = (".v", ".sv")
HEADERS = (".vh", ".svh", ".svi")
VHDL = (".vhd", ".vhdl")
MEMORIES = (".hex", ".mem", ".vmem", ".mif", ".dat", ".data", ".init")
PROJECTS = (".toml", ".core")
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")


def ends(path: str, *suffixes: str) -> bool:
    return path.lower().endswith(suffixes)


def is_hdl(path: str) -> bool:
    return ends(path, *VERILOG, *HEADERS, *VHDL)


def is_vector_file(path: str, content: bytes) -> bool:
    """Whether it means to be one. It may still be malformed."""
    return ends(path, ".json") and b'"vectors"' in content and b'"algorithm"' in content


def is_hidden(name: str) -> bool:
    """Of one file or folder. macOS adds the second kind to archives."""
    return name.startswith(".") or name == "__MACOSX"
