"""The floor for a move: a Flask route that reads a value from Redis and writes one back."""

import os

import redis
from flask import Flask, request

app = Flask(__name__)
store = redis.Redis.from_pool(redis.BlockingConnectionPool.from_url(os.environ["REDIS_URL"]))


@app.post("/tables/<table>/<action>")
def move(table, action):
    before = store.get(table)
    store.set(table, request.get_data())
    return {"action": action, "first": before is None}
