// Plays a round of every game, knowing the rules of none. Usage: dotnet Play.dll [URL]

using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.Http;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Croupier.Api;
using Croupier.Client;
using Croupier.Model;
using Newtonsoft.Json;

var http = new HttpClient();
var config = new Configuration { BasePath = args.FirstOrDefault() ?? "http://localhost:8000" };
var games = (await new GamesApi(http, config).ListGamesAsync()).Games;
var request = new TableRequest(games[0].Id, players: [new SeatRequest("Ann")], settings: new(unit: "sips"));
var created = await new TablesApi(http, config).CreateTableAsync(request);
var id = created.Table.Id;
Console.WriteLine($"Table {id}");

// Each API object that is made from now on sends the token.
config.AccessToken = created.HostToken;
var tables = new TablesApi(http, config);

// Ann cannot play alone. Branch on a refusal's Code, and show people its Detail.
try
{
    await new ActionsApi(http, config).StartRoundAsync(id);
}
catch (ApiException error) when (ProblemIn((string)error.ErrorContent) is { Code: "not_enough_players" } refusal)
{
    Console.WriteLine($"Refused: {refusal.Detail}");
    var seats = new SeatsApi(http, config);
    foreach (var name in new[] { "Bo", "Cy", "Di" }) await seats.AddSeatAsync(id, new SeatRequest(name));
}

// Only what is set is sent, so the unit stays.
var settings = (await tables.ChangeTableAsync(id, new TableChanges(settings: new(maxDrinks: 3)))).Table.Settings;
Console.WriteLine($"At most {settings.MaxDrinks} {settings.Unit} at a time.");

Update seen = null;
foreach (var game in games)
{
    await tables.ChangeTableAsync(id, new TableChanges(game: game.Id));
    seen = await PlayRound(seen);
}
foreach (var seat in seen.Table.Seats)
{
    foreach (var (score, total) in new[] { ("drinks", seat.Drinks), ("chips", seat.Chips), ("points", seat.Points) })
    {
        if (seen.Table.Scores.Contains(score)) Console.WriteLine($"{seat.Name}: {total} {score}");
    }
}

static Problem ProblemIn(string body) => JsonConvert.DeserializeObject<Problem>(body);

static T Pick<T>(List<T> items) => items[Random.Shared.Next(items.Count)];

static List<string> FewestCards(Input input)
{
    // The part of a name that may differ.
    var ignored = input.Same switch { "rank" => "[CDHS]", "suit" => "[^CDHS]", _ => "." };
    var alike = input.Choices.GroupBy(card => Regex.Replace(card, ignored, ""));
    return alike.MaxBy(cards => cards.Count())?.Take((int)input.Min).ToList() ?? [];
}

// A value that the input allows, or null if its kind is newer than this program.
static object Answer(Input input) => input.Kind switch
{
    "choice" => Pick(input.Choices),
    "seat" => Pick(input.Seats),
    "number" => input.Min,
    "text" => input.Suggestions?.FirstOrDefault() ?? "x",
    "split" => new[] { new Gift(to: Pick(input.Seats), amount: input.Total) },
    "cards" => FewestCards(input),
    _ => null,
};

async Task Send(TableAction action)
{
    var body = new MoveBody(seat: action.Seat, ifTurn: action.Turn)
    {
        AdditionalProperties = action.Inputs.ToDictionary(input => input.Field, Answer),
    };

    // By its path, since a new game's move has no generated method.
    using var move = new HttpRequestMessage(HttpMethod.Post, $"{config.BasePath}/v1/tables/{id}/{action.Action}");
    move.Content = new StringContent(body.ToJson());
    move.Headers.Authorization = new("Bearer", config.AccessToken);
    using var reply = await http.SendAsync(move);
    if (!reply.IsSuccessStatusCode)
    {
        var refusal = ProblemIn(await reply.Content.ReadAsStringAsync());
        if (refusal.Code != "stale_turn") throw new HttpRequestException(refusal.Detail); // the clock may have moved first
    }
}

// Follows the log on from `last`, moving whenever it may. Returns the update in which a round ends.
async Task<Update> PlayRound(Update last)
{
    var events = new EventsApi(http, config);
    while (true)
    {
        var update = last = await events.ListEventsAsync(id, last?.NextAfter ?? 0, wait: 25, check: last?.NextCheck);
        update.Events.ForEach(happened => Console.WriteLine(happened.Text));
        if (update.Events.Exists(happened => happened.RoundEnded != null)) return update;
        // Only a seat's own view lists its private actions.
        var table = update.Table.WaitingFor is [var awaited, ..] ? await tables.GetTableAsync(id, awaited) : update.Table;
        // Challenging at random could keep a round going for ever.
        var actions = table.Actions.FindAll(it => it.Interrupts != true && it.Inputs.All(input => Answer(input) != null));
        if (actions.Count > 0 && update.HasMore == false) await Send(Pick(actions));
    }
}
