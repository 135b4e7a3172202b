import subprocess
import sys


def test_the_skipped_modules_are_not_loaded_and_can_still_be_imported():
    script = """if True:
        import sys
        from tableside.tui.terminal.lean_imports import import_libraries
        import_libraries()
        import tableside.tui.app
        assert not {"_ssl", "textual.widgets._input", "platformdirs"} & sys.modules.keys()
        from textual.suggestions import get_suggestion
        assert get_suggestion("colr", ["color"]) == "color"
        import ssl, platformdirs
        assert ssl.OPENSSL_VERSION and platformdirs.user_data_path("x").name == "x"
    """
    subprocess.run([sys.executable, "-c", script], check=True)
