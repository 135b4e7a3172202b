import subprocess
import sys


def test_the_skipped_modules_are_not_loaded_and_can_still_be_imported():
    script = """if True:
        import sys
        from tableside.tui.terminal.lean_imports import import_textual
        import_textual()
        import tableside.tui.app
        assert not {"_ssl", "textual.widgets._input", "platformdirs"} & sys.modules.keys()
        import ssl, platformdirs
        assert ssl.OPENSSL_VERSION and platformdirs.user_data_path("x").name == "x"
    """
    subprocess.run([sys.executable, "-c", script], check=True)
