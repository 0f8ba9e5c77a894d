// Plays a round of every game, knowing the rules of none. Usage: java Play [URL]

import com.fasterxml.jackson.databind.ObjectMapper;
import croupier.ApiClient;
import croupier.ApiException;
import croupier.api.ActionsApi;
import croupier.api.EventsApi;
import croupier.api.GamesApi;
import croupier.api.SeatsApi;
import croupier.api.TablesApi;
import croupier.model.Action;
import croupier.model.Gift;
import croupier.model.Input;
import croupier.model.MoveBody;
import croupier.model.Problem;
import croupier.model.SeatRequest;
import croupier.model.SettingsChanges;
import croupier.model.TableChanges;
import croupier.model.TableRequest;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

public final class Play {
  private static final Random LUCK = new Random();
  private static final ObjectMapper JSON = ApiClient.createDefaultObjectMapper();

  private final ApiClient host;
  private final HttpClient http;
  private final String tableId;
  private long after;
  private String check;

  private Play(ApiClient host, String tableId) {
    this.host = host;
    this.http = host.getHttpClient();
    this.tableId = tableId;
  }

  private static <T> T pick(List<T> items) {
    return items.get(LUCK.nextInt(items.size()));
  }

  private static List<String> fewestCards(Input input) {
    // The part of a name that may differ.
    var ignored = "rank".equals(input.getSame()) ? "[CDHS]" : "suit".equals(input.getSame()) ? "[^CDHS]" : ".";
    var alike = input.getChoices().stream().collect(Collectors.groupingBy(card -> card.replaceAll(ignored, "")));
    var enough = alike.values().stream().filter(cards -> cards.size() >= input.getMin());
    return enough.flatMap(List::stream).limit(input.getMin()).toList();
  }

  /** A value that the input allows, or null if its kind is newer than this program. */
  private static Object answer(Input input) {
    return switch (input.getKind()) {
      case "choice" -> pick(input.getChoices());
      case "seat" -> pick(input.getSeats());
      case "number" -> input.getMin();
      case "text" -> input.getSuggestions().stream().findFirst().orElse("x");
      case "split" -> List.of(new Gift().to(pick(input.getSeats())).amount(input.getTotal()));
      case "cards" -> fewestCards(input);
      default -> null;
    };
  }

  /** Challenging at random could keep a round going for ever. */
  private static boolean isPlayable(Action action) {
    return !Boolean.TRUE.equals(action.getInterrupts())
        && action.getInputs().stream().allMatch(input -> answer(input) != null);
  }

  private void send(Action action) throws IOException, InterruptedException {
    var body = new MoveBody().seat(action.getSeat()).ifTurn(action.getTurn());
    action.getInputs().forEach(input -> body.putAdditionalProperty(input.getField(), answer(input)));

    // By its path, since a new game's move has no generated method.
    var url = URI.create(host.getBaseUri() + "/v1/tables/" + tableId + "/" + action.getAction());
    var content = HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body));
    var request = HttpRequest.newBuilder(url).POST(content);
    host.getRequestInterceptor().accept(request);
    var reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      var refusal = JSON.readValue(reply.body(), Problem.class);
      if (!refusal.getCode().equals("stale_turn")) { // the clock may have moved first
        throw new IOException(refusal.getDetail());
      }
    }
  }

  /** Follows the log from `after` to the end of a round, moving whenever it may. */
  private void playRound() throws ApiException, IOException, InterruptedException {
    var events = new EventsApi(host);
    var tables = new TablesApi(host);
    while (true) {
      var update = events.listEvents(tableId, after, BigDecimal.valueOf(25), null, null, null, check, null);
      after = update.getNextAfter();
      check = update.getNextCheck();
      update.getEvents().forEach(event -> System.out.println(event.getText()));
      if (update.getEvents().stream().anyMatch(event -> event.getRoundEnded() != null)) {
        return;
      }
      var table = update.getTable();
      if (!table.getWaitingFor().isEmpty()) { // only a seat's own view lists its private actions
        table = tables.getTable(tableId, table.getWaitingFor().get(0), null);
      }
      var actions = table.getActions().stream().filter(Play::isPlayable).toList();
      if (!actions.isEmpty() && !update.getHasMore()) {
        send(pick(actions));
      }
    }
  }

  public static void main(String[] args) throws ApiException, IOException, InterruptedException {
    var client = new ApiClient();
    client.updateBaseUri(args.length > 0 ? args[0] : "http://localhost:8000");
    var games = new GamesApi(client).listGames(null).getGames();
    var request = new TableRequest().game(games.get(0).getId()).settings(new SettingsChanges().unit("sips"));
    request.addPlayersItem(new SeatRequest().name("Ann"));
    var created = new TablesApi(client).createTable(request, null, null);
    var id = created.getTable().getId();
    System.out.println("Table " + id);

    // Each API object that is made from now on sends the token.
    client.setRequestInterceptor(it -> it.header("Authorization", "Bearer " + created.getHostToken()));
    var tables = new TablesApi(client);

    // Ann cannot play alone. Branch on a refusal's `code`, and show people its `detail`.
    try {
      new ActionsApi(client).startRound(id, null, null);
    } catch (ApiException error) {
      var refusal = JSON.readValue(error.getResponseBody(), Problem.class);
      if (!refusal.getCode().equals("not_enough_players")) {
        throw error;
      }
      System.out.println("Refused: " + refusal.getDetail());
      var seats = new SeatsApi(client);
      for (var name : List.of("Bo", "Cy", "Di")) {
        seats.addSeat(id, new SeatRequest().name(name), null);
      }
    }

    // Only what is set is sent, so the unit stays.
    var capped = new TableChanges().settings(new SettingsChanges().maxDrinks(3L));
    var settings = tables.changeTable(id, capped).getTable().getSettings();
    System.out.printf("At most %d %s at a time.%n", settings.getMaxDrinks(), settings.getUnit());

    var play = new Play(client, id);
    for (var game : games) {
      tables.changeTable(id, new TableChanges().game(game.getId()));
      play.playRound();
    }
    var table = tables.getTable(id, null, null);
    for (var seat : table.getSeats()) {
      var totals = Map.of("drinks", seat.getDrinks(), "chips", seat.getChips(), "points", seat.getPoints());
      for (var score : table.getScores()) {
        if (totals.containsKey(score)) {
          System.out.printf("%s: %d %s%n", seat.getName(), totals.get(score), score);
        }
      }
    }
  }
}
