// Takes the steps that test_typed_requests.py lists. Usage: java Probe URL TABLE TOKEN WEBHOOK

import croupier.ApiClient;
import croupier.ApiException;
import croupier.api.ActionsApi;
import croupier.api.TablesApi;
import croupier.model.GuessRequest;
import croupier.model.Problem;
import croupier.model.SettingsChanges;
import croupier.model.StartRoundRequest;
import croupier.model.TableChanges;
import croupier.model.Webhook;
import java.io.IOException;

public final class Probe {
  private Probe() {}

  public static void main(String[] args) throws ApiException, IOException {
    var client = new ApiClient().setRequestInterceptor(it -> it.header("Authorization", "Bearer " + args[2]));
    client.updateBaseUri(args[0]);
    var id = args[1];
    var json = client.getObjectMapper();

    var tables = new TablesApi(client);
    tables.changeTable(id, new TableChanges().settings(new SettingsChanges().locked(true)));
    tables.changeTable(id, new TableChanges().settings(new SettingsChanges().takebacks(false)));
    tables.changeTable(id, new TableChanges().addResetItem("turn_seconds"));

    var actions = new ActionsApi(client);
    for (long dealer = 0; dealer < 2; dealer++) {
      actions.startRound(id, null, new StartRoundRequest().dealer(dealer));
      try {
        var update = actions.guess(id, new GuessRequest().guess("7").seat(0L), null);
        System.out.println(update.getEvents().get(0).getText());
      } catch (ApiException error) {
        System.out.println(json.readValue(error.getResponseBody(), Problem.class).getCode());
      }
      actions.abandonRound(id, null, null);
    }

    var hook = json.readValue(args[3], Webhook.class);
    System.out.println(hook.getType() + " " + hook.getData().getTableId());
    hook.getData().getUpdate().getEvents().forEach(event -> System.out.println(event.getText()));
  }
}
