"""pyAgrum's side of the speed benchmark. Reads one JSON request on standard input, and writes one reply."""
import json
import sys
import time

import numpy as np
import pyagrum as gum

gum.setNumberOfThreads(1)
ENGINES = [gum.LazyPropagation, gum.VariableElimination]


def structure(agent):
    network = gum.BayesNet()
    for concept in agent["concepts"]:
        network.add(concept["id"], 2)
    for link in agent["links"]:
        network.addArc(link["from"], link["to"])
    return network


def fill_tables(network, agent):
    weights = {concept["id"]: [] for concept in agent["concepts"]}
    for link in agent["links"]:
        weights[link["to"]].append(link["weight"])
    for concept in agent["concepts"]:
        # A table runs over the variable itself, then over its parents in the order that their arcs were added.
        logits = [concept["bias"]]
        for weight in weights[concept["id"]]:
            logits = [z - weight / 2 for z in logits] + [z + weight / 2 for z in logits]
        highs = (1 / (1 + np.exp(-np.array(logits)))).tolist()
        network.cpt(concept["id"]).fillWith([p for high in highs for p in (1 - high, high)])


def belief(network, outcome, engine):
    inference = engine(network)
    inference.addTarget(outcome)
    return inference.posterior(outcome)[1]


def compare(agents, request, engine):
    shared = structure(agents[0]) if request["shared"] else None
    answers = []
    for agent in agents:
        network = shared if request["shared"] else structure(agent)
        fill_tables(network, agent)
        baseline = belief(network, request["outcome"], engine)
        lever = network.cpt(request["lever"])
        lever.fillWith([0, 1] * (lever.domainSize() // 2))
        answers.append([baseline, belief(network, request["outcome"], engine)])
    return answers


def fastest(work, repeats):
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        answers = work()
        best = min(best, time.perf_counter() - start)
    return {"seconds": best, "answers": answers}


def population(request):
    runs = [fastest(lambda: compare(request["agents"], request, engine), 2) for engine in ENGINES]
    return min(runs, key=lambda run: run["seconds"])


def marginals(request):
    network = gum.loadBN(request["file"])

    def work():
        inference = gum.LazyPropagation(network)
        inference.makeInference()
        return {name: inference.posterior(name) for name in network.names()}

    run = fastest(work, request["repeats"])
    return {**run, "answers": {name: table.tolist() for name, table in run["answers"].items()}}


request = json.load(sys.stdin)
reply = population(request) if "agents" in request else marginals(request)
json.dump({**reply, "version": gum.__version__}, sys.stdout)
