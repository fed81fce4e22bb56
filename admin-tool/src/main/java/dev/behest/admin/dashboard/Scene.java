package dev.behest.admin.dashboard;

import dev.behest.admin.home.Stores;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.List;

/** The jobs and clients that a dashboard shows. For one thread at a time. */
public interface Scene {
  List<Records.Job> jobs() throws IOException;

  List<Server.Client> clients() throws IOException;

  <T> T ask(JobId job, Stores.JobQuestion<T> question) throws IOException;

  static Scene of(Server server) {
    return new Scene() {
      @Override
      public List<Records.Job> jobs() throws IOException {
        return server.jobs();
      }

      @Override
      public List<Server.Client> clients() throws IOException {
        return server.clients();
      }

      @Override
      public <T> T ask(JobId job, Stores.JobQuestion<T> question) throws IOException {
        return question.ask(server, job);
      }
    };
  }
}
