"""Serve the review app on loopback: see each value on its page, and decide."""

import signal
import sys
from contextlib import closing, suppress

import click
import uvicorn

from tieout.cli.terminal import LOOPBACK, listen, open_runner, project_option, showing_progress
from tieout.review.effects import publish
from tieout.web.app import ReviewApp


@click.command()
@project_option
@click.option("--port", type=click.IntRange(0, 65535), default=8470, show_default=True, help="0 takes any free one.")
@click.option("--open", "launch", is_flag=True, help="Open the app in the browser.")
def serve(folder: str, port: int, launch: bool) -> None:
    """Serve the review app on loopback: see each value on its page, and decide.

    It checks first if anything has changed, with no repair and no spend.
    """
    runner = open_runner(folder)
    with listen(port) as listener:
        with showing_progress():
            publish(runner)
        port = listener.getsockname()[1]
        # uvicorn raises the signal again once it has stopped.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        with closing(ReviewApp(runner.project, port)) as app, suppress(KeyboardInterrupt):
            click.echo(f"The review app is at http://{LOOPBACK}:{port}. Ctrl-C stops it.")
            if launch:
                click.launch(f"http://{LOOPBACK}:{port}")
            settings = uvicorn.Config(
                app.asgi, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2
            )
            uvicorn.Server(settings).run([listener])
