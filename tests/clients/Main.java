import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.AnalyzeApi;
import org.openapitools.client.api.AnalyzeApi.APIGetAnalyzeRequest;
import org.openapitools.client.api.EvolveApi;
import org.openapitools.client.api.EvolveApi.*;
import org.openapitools.client.model.*;

/** Uses OpenAPI Generator's Java client. */
public class Main {
    public static void main(String[] arguments) throws Exception {
        ApiClient client = new ApiClient();
        client.updateBaseUri(arguments[0]);
        EvolveApi evolve = new EvolveApi(client);
        List<List<Long>> glider =
                List.of(List.of(1L, 0L), List.of(2L, 1L), List.of(0L, 2L), List.of(1L, 2L), List.of(2L, 2L));
        long trillion = 1_000_000_000_000L;

        Request body = new Request().cells(glider).width(8L).height(8L).generations(36L);
        body.topology(Request.TopologyEnum.TORUS);
        State torus = evolve.postEvolve(APIPostEvolveRequest.newBuilder().request(body).build());
        System.out.println("torus " + torus.getTopology() + " " + torus.getCells());

        var gif = evolve.getEvolveGif(APIGetEvolveGifRequest.newBuilder().name("glider").build());
        Files.copy(gif.toPath(), Path.of("glider.gif"));

        body = new Request().name("gosper-glider-gun").generations(trillion).include(Request.IncludeEnum.NONE);
        State far = evolve.postEvolveJson(APIPostEvolveJsonRequest.newBuilder().request(body).build());
        System.out.println("far " + far.getGeneration() + " " + far.getPopulation());

        var diehard = APIGetEvolveJsonRequest.newBuilder().name("diehard").generations(trillion).build();
        System.out.println("empty " + (evolve.getEvolveJson(diehard).getBounds() == null));

        var block = APIPostEvolveRleRequest.newBuilder().request(new Request().name("block")).build();
        List<String> lines = evolve.postEvolveRle(block).lines().toList();
        System.out.println("file " + lines.get(lines.size() - 1));

        var stream = APIGetEvolveNdjsonRequest.newBuilder().name("glider").generations(2L).build();
        System.out.println("frames " + Files.readAllLines(evolve.getEvolveNdjson(stream).toPath()).size());

        var question = APIGetAnalyzeRequest.newBuilder().name("glider").build();
        Analysis analysis = new AnalyzeApi(client).getAnalyze(question);
        System.out.println("analysis " + analysis.getKind() + " " + analysis.getPeriod());

        try {
            evolve.getEvolveGif(APIGetEvolveGifRequest.newBuilder().name("no-such-pattern").build());
        } catch (ApiException error) {
            Problem problem = client.getObjectMapper().readValue(error.getResponseBody(), Problem.class);
            System.out.println("problem " + problem.getStatus() + " " + problem.getCode());
        }
    }
}
