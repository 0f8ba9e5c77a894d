// Takes the steps that test_typed_requests.py lists. Usage: dotnet Probe.dll URL TABLE TOKEN WEBHOOK

using System;
using System.Net.Http;
using Croupier.Api;
using Croupier.Client;
using Croupier.Model;
using Newtonsoft.Json;

var http = new HttpClient();
var config = new Configuration { BasePath = args[0], AccessToken = args[2] };
var id = args[1];

var tables = new TablesApi(http, config);
await tables.ChangeTableAsync(id, new TableChanges(settings: new(locked: true)));
await tables.ChangeTableAsync(id, new TableChanges(settings: new(takebacks: false)));
await tables.ChangeTableAsync(id, new TableChanges(reset: ["turn_seconds"]));

var actions = new ActionsApi(http, config);
for (var dealer = 0; dealer < 2; dealer++)
{
    await actions.StartRoundAsync(id, startRoundRequest: new(dealer: dealer));
    try
    {
        Console.WriteLine((await actions.GuessAsync(id, new GuessRequest("7", seat: 0))).Events[0].Text);
    }
    catch (ApiException error)
    {
        Console.WriteLine(JsonConvert.DeserializeObject<Problem>((string)error.ErrorContent).Code);
    }
    await actions.AbandonRoundAsync(id);
}

var hook = JsonConvert.DeserializeObject<Webhook>(args[3]);
Console.WriteLine($"{hook.Type} {hook.Data.TableId}");
hook.Data.Update.Events.ForEach(happened => Console.WriteLine(happened.Text));
