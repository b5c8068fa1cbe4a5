import { QueryClientProvider } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";
import { Route, Switch } from "wouter";
import { createQueryClient } from "./api/queries";
import { useSession } from "./auth/session";
import { SignInPage } from "./auth/SignInPage";
import { Loading } from "./components/Loaded";
import { NotFound } from "./components/NotFound";
import { Shell } from "./layout/Shell";
import { NewSweepPage } from "./new-sweep/NewSweepPage";
import { SweepPage } from "./sweeps/SweepPage";
import { SweepsPage } from "./sweeps/SweepsPage";

const ExplorerPage = lazy(() => import("./explorer/ExplorerPage"));
const ResultPage = lazy(async () => ({
  default: (await import("./result/ResultPage")).ResultPage,
}));
const DiffPage = lazy(async () => ({ default: (await import("./result/DiffPage")).DiffPage }));
const CoresPage = lazy(async () => ({ default: (await import("./cores/CoresPage")).CoresPage }));
const CorePage = lazy(async () => ({ default: (await import("./cores/CorePage")).CorePage }));
const RevisionDiffPage = lazy(async () => ({
  default: (await import("./cores/RevisionDiffPage")).RevisionDiffPage,
}));
const UploadPage = lazy(() => import("./upload/UploadPage"));
const AccountPage = lazy(() => import("./account/AccountPage"));
const WorkersPage = lazy(() => import("./workers/WorkersPage"));
const TagPage = lazy(() => import("./tags/TagPage"));
const ReportsPage = lazy(() => import("./reports/ReportsPage"));
const ReportPage = lazy(() => import("./reports/ReportPage"));

export function App() {
  // The key gives each login a cache of its own.
  return <Cached key={useSession().proof?.secret} />;
}

function Cached() {
  const { proof, rejected } = useSession();
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      {proof === null ? <SignInPage rejected={rejected} /> : <Pages />}
    </QueryClientProvider>
  );
}

function Pages() {
  return (
    <Shell>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/" component={SweepsPage} />
          <Route path="/sweeps/new" component={NewSweepPage} />
          <Route<{ id: string }> path={/^\/sweeps\/(?<id>[1-9]\d{0,14})$/}>
            {({ id }) => <SweepPage key={id} id={Number(id)} />}
          </Route>
          <Route path="/results" component={ExplorerPage} />
          <Route<{ a: string; b: string }>
            path={/^\/results\/(?<a>[1-9]\d{0,14})\/diff\/(?<b>[1-9]\d{0,14})$/}
          >
            {({ a, b }) => <DiffPage key={`${a} ${b}`} before={Number(a)} after={Number(b)} />}
          </Route>
          <Route path="/cores" component={CoresPage} />
          <Route path="/cores/new" component={UploadPage} />
          <Route path="/cores/:name">{({ name }) => <CorePage key={name} name={name} />}</Route>
          <Route path="/cores/:name/diff/:before/:after">
            {(params) => <RevisionDiffPage {...params} />}
          </Route>
          <Route path="/account" component={AccountPage} />
          <Route path="/workers" component={WorkersPage} />
          <Route path="/tags" component={TagPage} />
          <Route path="/reports" component={ReportsPage} />
          <Route path="/reports/:name">{({ name }) => <ReportPage key={name} name={name} />}</Route>
          <Route<{ id: string }> path={/^\/results\/(?<id>[1-9]\d{0,14})$/}>
            {({ id }) => <ResultPage key={id} id={Number(id)} />}
          </Route>
          <Route>
            <NotFound message="There is no page at this address." />
          </Route>
        </Switch>
      </Suspense>
    </Shell>
  );
}
