using System;
using System.Collections.Generic;

namespace Lamplight.Tests
{
    // These run the real bridge, which LAMPLIGHT_PROGRAM names.
    internal static class HuntTests
    {
        private const int Reliable = 8;

        public static void TheWorldAndPacketsAreShared()
        {
            using (var pair = new Pair())
            {
                ShareTheWorld(pair);
                ThrowFromHandlers(pair);
                SendWithoutAllocating(pair);
                SendWithoutPolling(pair);
            }
        }

        public static void AHostIsFoundAndKnockedAt()
        {
            string address = Environment.GetEnvironmentVariable("TEST_HOST_ADDRESS");
            using (Client ada = Pair.Make("Ada", address), bo = Pair.Make("Bo", address))
            {
                // The list also has any other test's host that is on a usual port.
                HostInfo found = null;
                bo.HostsChanged += changed => found = new List<HostInfo>(changed.Hosts).Find(host => host.Address == address);
                Check.Accepted(ada.Host(), ada);
                Check.Accepted(bo.Search(), ada, bo);
                Check.Until("the list", () => found != null, ada, bo);
                Check.Accepted(bo.Join(found), ada, bo);
                Check.Until("the knock", () => ada.Knocks.Count != 0, ada, bo);
                Check.Accepted(ada.LetIn(ada.Knocks[0].Key), ada, bo);
                Check.Until("the seat", () => bo.Team?.Members.Count == 2, ada, bo);
            }
        }

        public static void RequestsCountOnceThroughKilledBridges()
        {
            using (var pair = new Pair())
            {
                Client bo = pair.Bo;
                int outages = 0, accepted = 0, asked = 0;
                bo.Reconnecting += outage => outages++;
                pair.Do(bo.Impair(100, 0));
                // Ada's bridge is the host too.
                foreach (Client victim in new[] { bo, bo, pair.Ada })
                {
                    // Each kill finds requests that are answered, on their way, in the pipe, and not yet flushed.
                    int enough = accepted + 5, bridge = victim.BridgeProcessId;
                    Action ask = () =>
                    {
                        asked++;
                        victim.Commit(Op.Add("count", 1)).Then(done => accepted += done.Succeeded ? 1 : 0);
                    };
                    pair.Until("some answers", () =>
                    {
                        ask();
                        return accepted >= enough;
                    });
                    victim.Flush();
                    ask();
                    Pair.KillBridge(victim);
                    ask();
                    pair.Until("every answer", () => accepted == asked && victim.BridgeProcessId != bridge);
                }
                Check.That(outages >= 2, "Bo hearing of the outages");
                Check.Equal(asked, pair.Do(bo.Snapshot(0)).World.Number("count"), "the count at the host");
                pair.Until("both copies", () => bo.World?.Number("count") == asked && pair.Ada.World?.Number("count") == asked);
                pair.Until("standing as before", () => bo.Map == 1 && pair.Ada.Map == 1);
                int heard = 0;
                bo.PacketReceived += packet => heard++;
                pair.Until("a packet on the map", () => pair.Ada.Send(6, new byte[1]) == SendResult.Queued && heard > 0);
            }
        }

        private static void ShareTheWorld(Pair pair)
        {
            Client ada = pair.Ada, bo = pair.Bo;
            pair.Do(ada.SetFlag(7, true));
            pair.Do(ada.Take(ulong.MaxValue));
            Check.Equal(ErrorCodes.Taken, Check.Settled(bo.Take(ulong.MaxValue), ada, bo).Error.Code, "a second claim");
            pair.Until("an enemy owner", () => ada.IsOwner || bo.IsOwner);
            pair.Do((ada.IsOwner ? ada : bo).ReportHP(new EnemyHP { ID = 3, HP = 50 }));
            pair.Do(bo.Hit(3, 20));
            pair.Do(ada.Commit(Op.Put(Record.Mine("note"), new byte[] { 9 }, ifVersion: 0)));
            Request refused = Check.Settled(bo.Commit(Op.Check("a"), Op.Add("gold", -1, min: 0)), ada, bo);
            Check.Equal(1, refused.Commit.Failed, "the refused operation");
            pair.Until("one world", () => bo.World.Digest == ada.World.Digest && bo.World.Enemy(1, 3)?.HP == 30);
            Check.That(bo.World.Flag(7), "the flag");
            Check.Equal("Ada", bo.World.Taker(ulong.MaxValue).Name, "the taker");
            foreach (Client reader in new[] { ada, bo })
            {
                Check.Equal(9, reader.World.Record(Record.Theirs(ada.Status.Self, "note")).Data[0], "Ada's own record");
            }
        }

        private static void ThrowFromHandlers(Pair pair)
        {
            var heard = new List<int>();
            Action<Packet> bad = packet => { throw new TimeZoneNotFoundException(); }, good = packet => heard.Add(packet.Data.Array[packet.Data.Offset]);
            pair.Bo.PacketReceived += bad;
            pair.Bo.PacketReceived += good;
            for (byte i = 0; i < 5; i++)
            {
                Check.Equal(SendResult.Queued, pair.Ada.Send(Reliable, new[] { i }), "a packet");
            }
            Request nested = pair.Bo.SetFlag(8, true).Then(done => pair.Bo.Poll());
            var caught = new List<Exception>();
            Check.Until("the packets", () =>
            {
                try
                {
                    pair.Bo.Poll();
                }
                catch (Exception e)
                {
                    caught.AddRange(new AggregateException(e).Flatten().InnerExceptions);
                }
                return heard.Count >= 5 && nested.IsDone;
            }, pair.Ada);
            Check.Equal("0,1,2,3,4", string.Join(",", heard), "the packets heard");
            Check.Equal(5, caught.FindAll(e => e is TimeZoneNotFoundException).Count, "the handler's exceptions");
            Check.Equal(1, caught.FindAll(e => e is InvalidOperationException).Count, "the exceptions of a Poll inside Poll");
            pair.Bo.PacketReceived -= bad;
            pair.Bo.PacketReceived -= good;
        }

        private static void SendWithoutPolling(Pair pair)
        {
            Check.Until("Bo being quiet", () =>
            {
                pair.Bo.Send(Reliable, new byte[1]);
                pair.Bo.Flush();
                return pair.Ada.Team.Member(1).Quiet;
            }, pair.Ada);
            pair.Until("Bo being heard", () => !pair.Ada.Team.Member(1).Quiet);
        }

        // A new ping may bring a new Team, so one quiet stretch is looked for.
        private static void SendWithoutAllocating(Pair pair)
        {
            var allocated = (Func<long>)Delegate.CreateDelegate(typeof(Func<long>), typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread"));
            var data = new byte[64];
            int heard = 0;
            pair.Bo.PacketReceived += packet => heard++;
            Check.Until("20 packets without an allocation", () =>
            {
                long before = allocated();
                int enough = heard + 20;
                for (int frame = 0; frame < 500 && heard < enough; frame++)
                {
                    pair.Ada.Send(Reliable, data);
                    pair.Ada.Poll();
                    pair.Bo.Poll();
                    System.Threading.Thread.Sleep(2);
                }
                return heard >= enough && allocated() == before;
            });
        }
    }
}
