import { QueryClientProvider } from "@tanstack/react-query";
import { useState } from "react";
import { Route, Switch } from "wouter";
import { createQueryClient } from "./api/queries";
import { useSession } from "./auth/session";
import { SignInPage } from "./auth/SignInPage";
import { NotFound } from "./components/NotFound";
import { Shell } from "./layout/Shell";
import { NewSweepPage } from "./new-sweep/NewSweepPage";
import { ResultPage } from "./result/ResultPage";
import { ResultsPage } from "./results/ResultsPage";
import { SweepPage } from "./sweeps/SweepPage";
import { SweepsPage } from "./sweeps/SweepsPage";

export function App() {
  const { token, rejected } = useSession();
  // The key gives each token a cache of its own.
  return token === null ? <SignInPage rejected={rejected} /> : <Pages key={token} />;
}

function Pages() {
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <Shell>
        <Switch>
          <Route path="/" component={SweepsPage} />
          <Route path="/sweeps/new" component={NewSweepPage} />
          <Route<{ id: string }> path={/^\/sweeps\/(?<id>[1-9]\d{0,14})$/}>
            {({ id }) => <SweepPage key={id} id={Number(id)} />}
          </Route>
          <Route path="/results" component={ResultsPage} />
          <Route<{ id: string }> path={/^\/results\/(?<id>[1-9]\d{0,14})$/}>
            {({ id }) => <ResultPage key={id} id={Number(id)} />}
          </Route>
          <Route>
            <NotFound message="There is no page at this address." />
          </Route>
        </Switch>
      </Shell>
    </QueryClientProvider>
  );
}
