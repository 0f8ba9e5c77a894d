// Takes the steps that test_typed_requests.py lists. Usage: java ProbeKt URL TABLE TOKEN WEBHOOK

import croupier.apis.ActionsApi
import croupier.apis.TablesApi
import croupier.infrastructure.ApiClient
import croupier.infrastructure.ClientException
import croupier.infrastructure.Serializer.gson
import croupier.models.GuessRequest
import croupier.models.SettingsChanges
import croupier.models.StartRoundRequest
import croupier.models.TableChanges
import croupier.models.Webhook

fun main(args: Array<String>) {
    val (url, id, token, webhook) = args
    ApiClient.accessToken = token

    val tables = TablesApi(url)
    tables.changeTable(id, TableChanges(settings = SettingsChanges(locked = true)))
    tables.changeTable(id, TableChanges(settings = SettingsChanges(takebacks = false)))
    tables.changeTable(id, TableChanges(reset = listOf("turn_seconds")))

    val actions = ActionsApi(url)
    for (dealer in 0L..1L) {
        actions.startRound(id, startRoundRequest = StartRoundRequest(dealer = dealer))
        try {
            println(actions.guess(id, GuessRequest("7", seat = 0)).events[0].text)
        } catch (error: ClientException) {
            println(error.problem.code)
        }
        actions.abandonRound(id)
    }

    val hook = gson.fromJson(webhook, Webhook::class.java)
    println("${hook.type} ${hook.data.tableId}")
    hook.data.update?.events?.forEach { println(it.text) }
}
