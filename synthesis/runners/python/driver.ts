/**
 * Runs in the sandbox. pytest, the fixtures and the library load once; each trial then gets a fork of its own, so that
 * it can neither crash nor influence another. A trial that ends without writing its result has not passed.
 */
export const driver = String.raw`
import importlib, json, os, runpy, signal, sys, traceback, unittest

with open("/work/batch.json") as file:
    batch = json.load(file)


def report(trial, status, output=""):
    with open("/work/%s.json" % trial["id"], "w") as file:
        json.dump({"status": status, "output": output[:3000] + output[3000:][-3000:]}, file)


def last_error():
    kind, error, trace = sys.exc_info()
    frames = [frame for frame in traceback.extract_tb(trace) if frame.filename.startswith("/repo/")]
    return "".join(traceback.format_list(frames) + traceback.format_exception_only(kind, error))


def attempt(trial, run):
    try:
        with open(trial["path"], "rb") as file:
            compile(file.read(), trial["path"], "exec")
    except (SyntaxError, ValueError):
        return "invalid", last_error()
    try:
        return ("compiled", "") if trial["compileOnly"] else run(trial["path"])
    except unittest.SkipTest as skip:
        return "skipped", str(skip)
    except BaseException:
        return "failed", last_error()


def run_each(run):
    for name in batch["packages"]:
        try:
            importlib.import_module(name)
        except BaseException:
            pass
    for trial in batch["trials"]:
        child = os.fork()
        if child == 0:
            os.setsid()
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            signal.alarm(batch["seconds"])
            report(trial, *attempt(trial, run))
            os._exit(0)
        status = os.waitpid(child, 0)[1]
        try:
            os.killpg(child, signal.SIGKILL)
        except OSError:
            pass
        if os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGALRM:
            report(trial, "slow", "It did not end in time.")
        elif not os.path.exists("/work/%s.json" % trial["id"]):
            report(trial, "failed", "The process ended before its tests did.")


def run_script(path):
    os.chdir("/tmp")
    sys.argv = [path]
    try:
        runpy.run_path(path, run_name="__main__")
    except SystemExit as ending:
        if ending.code or batch["hasChecks"]:
            raise
    return "passed", ""


def run_unittest(path):
    folder, name = os.path.split(path[:-3])
    while os.path.exists(folder + "/__init__.py") and folder != "/":
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(importlib.import_module(name)).run(result)
    if not result.wasSuccessful():
        return "failed", "".join(text for _, text in result.errors + result.failures)
    if result.testsRun > len(result.skipped):
        return "passed", ""
    return ("skipped", result.skipped[0][1]) if result.skipped else ("failed", "No module named 'pytest'")


def run_pytest(pytest):
    class Forking:
        reports = []

        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self, session):
            run_each(lambda path: self.run(session, path))
            os._exit(0)

        def pytest_runtest_logreport(self, report):
            self.reports.append(report)

        pytest_collectreport = pytest_runtest_logreport

        def run(self, session, path):
            try:
                items = session.perform_collect([path])
            except pytest.UsageError:
                items = []
            for item, following in zip(items, items[1:] + [None]):
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            for one in self.reports:
                if one.failed:
                    return "failed", one.longreprtext
            if any(one.passed and one.when == "call" for one in self.reports):
                return "passed", ""
            return "skipped", next((one.longreprtext for one in self.reports if one.skipped), "No test was found.")

    options = ["-q", "--tb=short", "-o", "addopts=", "-o", "cache_dir=/tmp/cache", "--rootdir=/repo"]
    pytest.main(options + [batch["trials"][0]["path"]], plugins=[Forking()])


if not batch["hasTests"]:
    run_each(run_script)
else:
    try:
        import pytest
    except ImportError:
        run_each(run_unittest)
    else:
        run_pytest(pytest)
`;
