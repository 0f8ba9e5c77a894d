// Plays a round of every game, knowing the rules of none. Usage: java PlayKt [URL]

import croupier.apis.ActionsApi
import croupier.apis.EventsApi
import croupier.apis.GamesApi
import croupier.apis.SeatsApi
import croupier.apis.TablesApi
import croupier.infrastructure.ApiClient
import croupier.infrastructure.ClientError
import croupier.infrastructure.ClientException
import croupier.infrastructure.Serializer.gson
import croupier.models.Action
import croupier.models.Gift
import croupier.models.Input
import croupier.models.Problem
import croupier.models.SeatRequest
import croupier.models.SettingsChanges
import croupier.models.TableChanges
import croupier.models.TableRequest
import croupier.models.Update
import okhttp3.Request
import okhttp3.RequestBody.Companion.toRequestBody
import java.time.Duration

val ClientException.problem: Problem
    get() = gson.fromJson((response as ClientError<*>).body as String, Problem::class.java)

fun fewestCards(choices: List<String>, count: Int, same: String?): List<String> {
    val ignored = Regex(mapOf("rank" to "[CDHS]", "suit" to "[^CDHS]")[same] ?: ".") // the part of a name that may differ
    return choices.groupBy { it.replace(ignored, "") }.values.find { it.size >= count }.orEmpty().take(count)
}

/** A value that the input allows, or null if its kind is newer than this program. */
fun answer(input: Input): Any? =
    when (input.kind) {
        "choice" -> input.choices?.random()
        "seat" -> input.seats?.random()
        "number" -> input.min
        "text" -> input.suggestions?.randomOrNull() ?: "x"
        "split" -> listOf(Gift(to = input.seats!!.random(), amount = input.total!!))
        "cards" -> fewestCards(input.choices.orEmpty(), input.min!!.toInt(), input.same)
        else -> null
    }

fun send(url: String, tableId: String, action: Action) {
    val answers = action.inputs.associate { it.field to answer(it) }
    val body = gson.toJson(answers + mapOf("seat" to action.seat, "if_turn" to action.turn))

    // By its path, since a new game's move has no generated function.
    val request = Request.Builder().url("$url/v1/tables/$tableId/${action.action}").post(body.toRequestBody())
    request.header("Authorization", "Bearer ${ApiClient.accessToken}")
    ApiClient.defaultClient.newCall(request.build()).execute().use { reply ->
        if (!reply.isSuccessful) {
            val refusal = gson.fromJson(reply.body.string(), Problem::class.java)
            check(refusal.code == "stale_turn") { refusal.detail } // the clock may have moved first
        }
    }
}

/** Follows the log on from [last], moving whenever it may. Returns the update in which a round ends. */
tailrec fun playRound(url: String, tableId: String, last: Update?): Update {
    val update = EventsApi(url).listEvents(tableId, last?.nextAfter ?: 0, wait = 25.toBigDecimal(), check = last?.nextCheck)
    update.events.forEach { println(it.text) }
    if (update.events.any { it.roundEnded != null }) return update
    // Only a seat's own view lists its private actions.
    val table = update.table.waitingFor.firstOrNull()?.let { TablesApi(url).getTable(tableId, it) } ?: update.table
    // Challenging at random could keep a round going for ever.
    val actions = table.actions.filter { action -> action.interrupts != true && action.inputs.all { answer(it) != null } }
    if (actions.isNotEmpty() && !update.hasMore) send(url, tableId, actions.random())
    return playRound(url, tableId, update)
}

fun main(args: Array<String>) {
    ApiClient.builder.readTimeout(Duration.ofSeconds(35)) // OkHttp's 10 seconds would cut a long poll short
    val url = args.firstOrNull() ?: "http://localhost:8000"
    val tables = TablesApi(url)
    val games = GamesApi(url).listGames().games
    val sips = SettingsChanges(unit = "sips")
    val created = tables.createTable(TableRequest(games[0].id, players = listOf(SeatRequest("Ann")), settings = sips))
    val id = created.table.id
    ApiClient.accessToken = created.hostToken
    println("Table $id")

    // Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
    try {
        ActionsApi(url).startRound(id)
    } catch (error: ClientException) {
        if (error.problem.code != "not_enough_players") throw error
        println("Refused: ${error.problem.detail}")
        for (name in listOf("Bo", "Cy", "Di")) SeatsApi(url).addSeat(id, SeatRequest(name))
    }

    // Only what is set is sent, so the unit stays.
    val settings = tables.changeTable(id, TableChanges(settings = SettingsChanges(maxDrinks = 3))).table.settings
    println("At most ${settings.maxDrinks} ${settings.unit} at a time.")

    var last: Update? = null
    for (game in games) {
        tables.changeTable(id, TableChanges(game = game.id))
        last = playRound(url, id, last)
    }
    val table = tables.getTable(id)
    for (seat in table.seats) {
        val totals = mapOf("drinks" to seat.drinks, "chips" to seat.chips, "points" to seat.points)
        for ((score, total) in totals) if (score in table.scores) println("${seat.name}: $total $score")
    }
}
