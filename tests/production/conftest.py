import pytest

from tests.production.stack import Stack


@pytest.fixture(scope="session")
def running_stack():
    with Stack("http://cups.example.org") as stack:
        yield stack.up()


@pytest.fixture(autouse=True)
def show_logs_on_failure(request):
    yield
    if stack := request.node.funcargs.get("running_stack"):
        for name, log in stack.logs().items():
            print(f"{name}:\n{log[-3000:]}")


@pytest.fixture
def stack(running_stack):
    """Two web processes and two workers on one database, all healthy."""
    running_stack.restore()
    return running_stack
